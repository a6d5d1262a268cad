package dev.deltagate.cli;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.cli.command.DeadLettersCommand;
import dev.deltagate.cli.command.DeliverCommand;
import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.command.ExplainCommand;
import dev.deltagate.cli.command.InitCommand;
import dev.deltagate.cli.command.ReleaseCommand;
import dev.deltagate.cli.command.ResendCommand;
import dev.deltagate.cli.command.RunCommand;
import dev.deltagate.cli.command.RunsCommand;
import dev.deltagate.cli.command.ServeCommand;
import dev.deltagate.cli.command.Subcommand;
import dev.deltagate.cli.command.UploadCommand;
import dev.deltagate.cli.command.ValidateCommand;
import dev.deltagate.cli.diff.DiffCommand;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.ledger.CopyCommand;
import dev.deltagate.cli.ledger.ForgetCommand;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.core.base.DeltagateException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picks the command, runs it, and turns any failure into one message and an exit status. */
public record Cli(CommandContext context) {

    /** In the order of the help. */
    private static Map<String, Supplier<Subcommand>> commands() {
        var commands = new LinkedHashMap<String, Supplier<Subcommand>>();
        commands.put("run", RunCommand::new);
        commands.put("init", InitCommand::new);
        commands.put("diff", DiffCommand::new);
        commands.put("explain", ExplainCommand::new);
        commands.put("resend", ResendCommand::new);
        commands.put("runs", RunsCommand::new);
        commands.put("release", ReleaseCommand::new);
        commands.put("forget", ForgetCommand::new);
        commands.put("copy", CopyCommand::new);
        commands.put("serve", ServeCommand::new);
        commands.put("deliver", DeliverCommand::new);
        commands.put("dead-letters", DeadLettersCommand::new);
        commands.put("validate", ValidateCommand::new);
        commands.put("upload", UploadCommand::new);
        commands.put("completion", CompletionCommand::new);
        return commands;
    }

    /** Knows every command, unless the first argument names one: reading the others' options would slow each start. */
    public static CommandLine parser(String... args) {
        CommandSpec top = CommandSpec.create().name("deltagate");
        Map<String, Supplier<Subcommand>> commands = commands();
        if (args.length > 0 && commands.containsKey(args[0])) {
            commands.keySet().removeIf(name -> !name.equals(args[0]));
        } else {
            describe(top);
        }
        var parser = new CommandLine(top);
        commands.values().forEach(command -> parser.addSubcommand(command.get()));
        // A key or a file may start with @.
        return parser.setExpandAtFiles(false);
    }

    private static void describe(CommandSpec top) {
        String version = requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(not packaged)");
        top.mixinStandardHelpOptions(true)
                .version("deltagate " + version)
                .usageMessage()
                .description("Turns full exports into deltas: passes on only what is new, changed or deleted.")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n")
                .footer(
                        "  deltagate init export.csv > products.yaml",
                        "  deltagate run products.yaml export.csv --dry-run",
                        "  deltagate run products.yaml export.csv --out changes.jsonl",
                        "  deltagate explain products.yaml P100 --file export.csv",
                        "  deltagate run --help",
                        "%nExit status: 0 done, 1 failed and safe to retry, 2 bad input or usage, 3 held.");
    }

    public int run(String... args) {
        Terminal terminal = context.terminal();
        try {
            return dispatch(parser(args).parseArgs(args), terminal);
        } catch (ParameterException e) {
            terminal.say("deltagate: " + e.getMessage());
            UnmatchedArgumentException.printSuggestions(e, terminal.err());
            terminal.say("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
            return Exit.BAD_INPUT;
        } catch (RuntimeException | Error e) {
            DeltagateException failure = Exit.explain(e, terminal);
            terminal.say("deltagate: " + failure.getMessage());
            return Exit.of(failure);
        }
    }

    private int dispatch(ParseResult parsed, Terminal terminal) {
        CommandLine chosen = (parsed.hasSubcommand() ? parsed.subcommand() : parsed)
                .commandSpec()
                .commandLine();
        if (parsed.isVersionHelpRequested()) {
            terminal.print(List.of(parsed.commandSpec().version()));
        } else if (parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
            terminal.write(chosen.getUsageMessage(Ansi.OFF));
        } else if (chosen.getCommand() instanceof Subcommand command) {
            return command.run(context);
        } else {
            terminal.err().print(chosen.getUsageMessage(Ansi.OFF));
            return Exit.BAD_INPUT;
        }
        return Exit.DONE;
    }
}
