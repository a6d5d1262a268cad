package dev.deltagate.cli.command;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.io.TextFiles;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.Inputs;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.run.Resources;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resend",
        description = {
            "Mark keys so that the next run sends them again.",
            "A named key that the next snapshot lacks is sent as a delete, outside the guard."
        },
        footer = {
            "  deltagate resend products.yaml P100 P101",
            "  deltagate resend products.yaml --keys refused.txt",
            "  deltagate resend products.yaml --run last",
            "  deltagate resend products --all --stack deltagate"
        })
public final class ResendCommand extends Subcommand {
    @Parameters(index = "1..*", paramLabel = "KEY", description = "The parts of a composite key are joined by commas.")
    private List<String> typedKeys = List.of();

    @Option(
            names = "--keys",
            paramLabel = "FILE",
            description = "A file with a key on each line, or - for standard input.")
    private @Nullable String keyFile;

    @Option(names = "--all", description = "Every stored key.")
    private boolean all;

    @Option(names = "--run", paramLabel = "RUN", description = "All that this run sent, deletes included. Or: last.")
    private @Nullable String run;

    @Option(names = "--view", paramLabel = "NAME", description = "Default: every view, if they share a key.")
    private @Nullable String viewName;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Override
    public int run(CommandContext context) {
        boolean named = keyFile != null || !typedKeys.isEmpty();
        if (named ? all || run != null : all == (run != null)) {
            throw DeltagateException.setup("give either keys, as arguments or with --keys, or --run, or --all");
        }
        Flags.atMostOne("--run and --view", run != null, viewName != null);
        List<String> lines = keyFile == null ? List.of() : read(keyFile, context.terminal());
        try (OpenFeed opened = feedOptions.open(context)) {
            Feed feed = opened.feed();
            List<View> views = named
                    ? feed.viewsSharingAKey(viewName, "--view")
                    : all ? feed.keyedViews(viewName) : List.<View>of();
            opened.requireLedger();
            try (var lock = opened.backend().lock(feed.name())) {
                BiConsumer<String, Long> tell = (view, keys) -> context.terminal()
                        .say(feed.name() + ", view " + view + ": marked " + Summary.count(keys, "key")
                                + " for the next run to send");
                if (run == null) {
                    views.forEach(view -> tell.accept(view.name(), mark(opened, view, lines)));
                } else {
                    opened.engine().resendRun(feed, run, Resources.NO_DEADLINE).forEach(tell);
                }
            }
        }
        return Exit.DONE;
    }

    private long mark(OpenFeed opened, View view, List<String> lines) {
        if (all) {
            return opened.engine().resendAll(opened.feed(), view, Resources.NO_DEADLINE);
        }
        Set<Key> keys = new LinkedHashSet<>();
        typedKeys.forEach(typed -> keys.add(Keys.parse(view, typed)));
        for (int index = 0; index < lines.size(); index++) {
            try {
                if (!lines.get(index).isBlank()) {
                    keys.add(Keys.parse(view, lines.get(index)));
                }
            } catch (DeltagateException e) {
                throw e.at(keyFile + ", line " + (index + 1));
            }
        }
        opened.engine().resend(opened.feed(), view, keys, Resources.NO_DEADLINE);
        return keys.size();
    }

    private static List<String> read(String file, Terminal terminal) {
        String text = file.equals(Inputs.STANDARD_INPUT)
                ? TextFiles.read("standard input", terminal.in())
                : TextFiles.read(file, Path.of(file));
        return text.lines().toList();
    }
}
