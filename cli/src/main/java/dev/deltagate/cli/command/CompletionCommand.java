package dev.deltagate.cli.command;

import dev.deltagate.cli.options.CommandContext;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = "  source <(deltagate completion)")
final class CompletionCommand extends Subcommand {
    @Override
    int run(CommandContext context) {
        context.terminal().write(AutoComplete.bash("deltagate", Cli.parser()));
        return Exit.DONE;
    }
}
