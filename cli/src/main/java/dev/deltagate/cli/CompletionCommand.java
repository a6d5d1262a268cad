package dev.deltagate.cli;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.command.Subcommand;
import dev.deltagate.cli.options.CommandContext;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = "  source <(deltagate completion)")
public final class CompletionCommand extends Subcommand {
    @Override
    public int run(CommandContext context) {
        context.terminal().write(AutoComplete.bash("deltagate", Cli.parser()));
        return Exit.DONE;
    }
}
