package dev.deltagate.cli.ledger;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.command.Subcommand;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.Backend;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.admin.Eraser;
import dev.deltagate.core.base.DeltagateException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = {
            "Erase keys, or a whole feed, from the ledger, and send nothing.",
            "The target keeps their records, and no run will delete them there."
        },
        footer = {
            "  deltagate forget contacts.yaml ann@example.com",
            "  deltagate forget products --all --stack deltagate"
        })
public final class ForgetCommand extends Subcommand {
    @Parameters(index = "1..*", paramLabel = "KEY", description = "The parts of a composite key are joined by commas.")
    private List<String> typedKeys = List.of();

    @Option(names = "--all", description = "The whole feed: its keys, settings and reports.")
    private boolean all;

    @Option(names = "--view", paramLabel = "NAME", description = "Default: every view, if they share a key.")
    private @Nullable String viewName;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Override
    public int run(CommandContext context) {
        if (all != typedKeys.isEmpty()) {
            throw DeltagateException.setup("give either the keys to forget, or --all");
        }
        Flags.atMostOne("--all and --view", all, viewName != null);
        try (OpenFeed opened = feedOptions.open(context)) {
            String name = opened.feed().name();
            Backend backend = opened.backend();
            if (!all) {
                opened.requireLedger();
            }
            var eraser = new Eraser(backend.ledger(), opened.engine().scheduler());
            Terminal terminal = context.terminal();
            try (var lock = backend.lock(name)) {
                if (all) {
                    // Even where there seems to be nothing, since an earlier attempt may have left bytes in the file.
                    if (!eraser.eraseFeed(name)) {
                        throw DeltagateException.notFound(
                                "there is nothing of feed " + name + " in " + backend.location(name)
                                        + "; if it has run elsewhere, give the --state, --table or --stack of its runs");
                    }
                    terminal.say(name + ": erased from " + backend.location(name)
                            + "; its next run sends every record as new");
                } else {
                    eraser.eraseKeys(opened.feed(), viewName, typedKeys)
                            .forEach((view, keys) -> terminal.say(name + ", view " + view + ": "
                                    + (keys == 0
                                            ? "had no entry for those keys"
                                            : "erased " + Summary.count(keys, "key"))));
                }
            }
        }
        return Exit.DONE;
    }
}
