package dev.deltagate.cli.command;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.io.TextFiles;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.Inputs;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.run.Resources;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
            "  deltagate resend products --all --stack deltagate"
        })
final class ResendCommand extends Subcommand {
    @Parameters(index = "1..*", paramLabel = "KEY", description = "The parts of a composite key are joined by commas.")
    private List<String> typedKeys = List.of();

    @Option(
            names = "--keys",
            paramLabel = "FILE",
            description = "A file with a key on each line, or - for standard input.")
    private @Nullable String keyFile;

    @Option(names = "--all", description = "Every stored key.")
    private boolean all;

    @Option(names = "--view", paramLabel = "NAME", description = "Default: every view, if they share a key.")
    private @Nullable String viewName;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Override
    int run(CommandContext context) {
        if (all == (keyFile != null || !typedKeys.isEmpty())) {
            throw DeltagateException.setup("give either keys, as arguments or with --keys, or --all");
        }
        List<String> lines = keyFile == null ? List.of() : read(keyFile, context.terminal());
        try (OpenFeed opened = feedOptions.open(context)) {
            List<View> views =
                    all ? opened.feed().keyedViews(viewName) : opened.feed().viewsSharingAKey(viewName, "--view");
            opened.requireLedger();
            try (var lock = opened.backend().lock(opened.feed().name())) {
                for (View view : views) {
                    context.terminal()
                            .say(opened.feed().name() + ", view " + view.name() + ": marked "
                                    + Summary.count(mark(opened, view, lines), "key") + " for the next run to send");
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
