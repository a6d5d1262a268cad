package dev.deltagate.cli.command;

import dev.deltagate.cli.options.CommandContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command, listed in {@code Cli}. It fails by throwing a {@code DeltagateException}. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        optionListHeading = "%n",
        parameterListHeading = "%n")
public abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Show this help.")
    boolean help;

    /** Returns one of {@link Exit}'s statuses. */
    public abstract int run(CommandContext context);
}
