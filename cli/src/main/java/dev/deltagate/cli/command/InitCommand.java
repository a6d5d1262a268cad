package dev.deltagate.cli.command;

import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.InputOptions;
import dev.deltagate.cli.options.Inputs;
import dev.deltagate.core.feed.Input;
import dev.deltagate.formats.Export;
import dev.deltagate.formats.init.FeedProposal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Read an export and print a feed file for it.",
        footer = {
            "  deltagate init export.csv > products.yaml",
            "  deltagate init monday.csv tuesday.csv",
            "  deltagate init legacy.txt --encoding windows-1252"
        })
public final class InitCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = Inputs.HELP)
    private List<String> files = List.of();

    @Mixin
    private InputOptions input = new InputOptions();

    @Override
    public int run(CommandContext context) {
        String proposal;
        try (var progress = new ProgressDisplay(context.terminal())) {
            proposal = FeedProposal.of(
                    input.over(Input.DEFAULT),
                    Inputs.open(files, context, progress).toArray(Export[]::new));
        }
        context.terminal().write(proposal);
        return Exit.DONE;
    }
}
