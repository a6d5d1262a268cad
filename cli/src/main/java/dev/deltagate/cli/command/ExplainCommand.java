package dev.deltagate.cli.command;

import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.InputOptions;
import dev.deltagate.cli.options.Inputs;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.text.Explanations;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say what the ledger holds for a key, and why a file would or would not send it.",
        footer = {
            "  deltagate explain products.yaml P100",
            "  deltagate explain products.yaml P100 --file export.csv",
            "  deltagate explain stock AMS,P100 --stack deltagate"
        })
public final class ExplainCommand extends Subcommand {
    @Parameters(index = "1", paramLabel = "KEY", description = "The parts of a composite key are joined by commas.")
    private String typedKey = "";

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "An export to compare with. Repeat it for several parts.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "FIELD=VALUE",
            description = "Give each row of the file a field that it lacks.")
    private Map<String, String> given = new LinkedHashMap<>();

    @Option(names = "--view", paramLabel = "NAME", description = "Default: every view, if they share a key.")
    private @Nullable String viewName;

    @Option(names = "--json", description = "Print a line of JSON per view.")
    private boolean json;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    @Override
    public int run(CommandContext context) {
        try (OpenFeed opened = feedOptions.open(context)) {
            List<View> views = opened.feed().viewsSharingAKey(viewName, "--view");
            if (views.size() > 1 && files.contains(Inputs.STANDARD_INPUT)) {
                throw DeltagateException.input("standard input can be read only once; choose one view with --view");
            }
            for (View view : views) {
                Explanation explanation = explain(context, opened, view);
                context.terminal().print(json ? List.of(Json.write(explanation)) : Explanations.of(explanation));
            }
            if (opened.engine().lacksLedger(opened.feed())) {
                context.terminal()
                        .say("there is no ledger yet in "
                                + opened.backend().location(opened.feed().name()));
            }
        }
        return Exit.DONE;
    }

    private Explanation explain(CommandContext context, OpenFeed opened, View view) {
        Feed feed = opened.feed().with(input.over(opened.feed().input()));
        Key key = Keys.parse(view, typedKey);
        if (files.isEmpty()) {
            return opened.engine().explain(feed, view, key);
        }
        try (var bar = new ProgressDisplay(context.terminal());
                var spool = new LocalSpool()) {
            Run run =
                    Run.ofFiles(feed, Mode.DRY_RUN, opened.engine().scheduler()).giving(given);
            return opened.engine().explain(run, view, key, Inputs.open(files, context, bar), spool);
        }
    }
}
