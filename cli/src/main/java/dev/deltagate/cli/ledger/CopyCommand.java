package dev.deltagate.cli.ledger;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.command.Subcommand;
import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.AwsBackend;
import dev.deltagate.cli.options.Backend;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.options.Stacks;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.admin.FeedCopy;
import dev.deltagate.core.base.DeltagateException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "copy",
        description = {"Copy a feed's ledger to AWS, with all that it owes.", "A copy that was stopped can be repeated."
        },
        footer = {
            "  deltagate copy products.yaml --to-stack deltagate",
            "  deltagate copy products.yaml --to-table ledger"
        })
public final class CopyCommand extends Subcommand {
    @Option(names = "--to-table", paramLabel = "NAME", description = "The DynamoDB table to copy to.")
    private @Nullable String table;

    @Option(names = "--to-stack", paramLabel = "NAME", description = "The deployed stack to copy to.")
    private @Nullable String stack;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Override
    public int run(CommandContext context) {
        Flags.atMostOne("--to-table and --to-stack", table != null, stack != null);
        Backend to = destination(context);
        Terminal terminal = context.terminal();
        try (OpenFeed opened = feedOptions.open(context)) {
            opened.requireLedger();
            String name = opened.feed().name();
            var copy = new FeedCopy(
                    opened.feed(),
                    opened.backend().ledger(),
                    to.ledger(),
                    opened.engine().scheduler());
            long keys;
            try (var lock = opened.backend().lock(name);
                    var bar = new ProgressDisplay(terminal)) {
                keys = copy.run(bar);
            }
            terminal.say(name + ": copied " + Summary.count(keys, "key") + " to " + to.location(name));
            if (stack != null) {
                terminal.say("If the stack lacks the feed file, deploy it with deltagate upload.");
            }
            terminal.say("From now on run the feed only there, since "
                    + opened.backend().location(name) + " will not know what those runs send.");
        }
        return Exit.DONE;
    }

    private Backend destination(CommandContext context) {
        if (stack != null) {
            return AwsBackend.ofStack(context.aws(), Stacks.find(context.aws(), stack));
        }
        if (table == null) {
            throw DeltagateException.setup("say where to copy the feed, with --to-table NAME or --to-stack NAME");
        }
        return AwsBackend.ofTable(context.aws(), table);
    }
}
