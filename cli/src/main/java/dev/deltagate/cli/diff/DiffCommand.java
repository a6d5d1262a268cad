package dev.deltagate.cli.diff;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.command.Subcommand;
import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedPath;
import dev.deltagate.cli.options.InputOptions;
import dev.deltagate.cli.options.Inputs;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.diff.Diff;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.formats.Export;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Show how two exports differ. Keeps no ledger, and sends nothing.",
        footer = {
            "  deltagate diff monday.csv tuesday.csv --key sku",
            "  deltagate diff monday.xlsx tuesday.csv.gz --feed products.yaml",
            "  deltagate diff old.csv new.csv --key sku --json | jq .after"
        })
public final class DiffCommand extends Subcommand {
    private static final int SHOWN_ON_A_SCREEN = 20;

    @Parameters(index = "0", paramLabel = "OLD", description = "A path, - for standard input, or an S3 URI.")
    private String oldFile = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The same, in any format.")
    private String newFile = "";

    @Option(names = "--key", paramLabel = "FIELD", split = ",", description = "What identifies a record.")
    private List<String> key = new ArrayList<>();

    @Option(names = "--feed", paramLabel = "FILE", description = "Read and compare as this feed file says.")
    private @Nullable Path feedFile;

    @Option(names = "--view", paramLabel = "NAME", description = "One of the feed's views, if it has several.")
    private @Nullable String viewName;

    @Option(names = "--fields", paramLabel = "FIELD", split = ",", description = "Compare only these fields.")
    private List<String> fields = new ArrayList<>();

    @Option(names = "--ignore", paramLabel = "FIELD", split = ",", description = "Compare all fields but these.")
    private List<String> ignore = new ArrayList<>();

    @Option(names = "--set", paramLabel = "FIELD=VALUE", description = "Give each row a field that the files lack.")
    private Map<String, String> given = new LinkedHashMap<>();

    @Option(names = "--json", description = "Print a line of JSON per difference.")
    private boolean json;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description =
                    "How many changed, new and deleted records to show. Default: 20 of each in the tables on a terminal, and otherwise all.")
    private @Nullable Long limit;

    @Mixin
    private InputOptions input = new InputOptions();

    @Override
    public int run(CommandContext context) {
        if (limit != null && limit < 0) {
            throw DeltagateException.setup("--limit cannot be negative");
        }
        Terminal terminal = context.terminal();
        Feed feed = feed();
        try (var spool = new LocalSpool()) {
            Diff diff;
            try (var bar = new ProgressDisplay(terminal)) {
                List<Export> files = Inputs.open(List.of(oldFile, newFile), context, bar);
                var pair = new ExportPair(files.get(0), files.get(1), input);
                diff = Diff.of(pair.request(feed, view(feed), given), spool, new SystemScheduler(), bar);
            }
            var printer = new DiffPrinter(diff, oldFile, newFile, terminal);
            if (json) {
                printer.printJson(requireNonNullElse(limit, Long.MAX_VALUE));
            } else {
                printer.printTables(requireNonNullElse(
                        limit, terminal.screen().showsOutput() ? SHOWN_ON_A_SCREEN : Long.MAX_VALUE));
            }
            diff.warnings().forEach(warning -> terminal.say("warning: " + warning));
        }
        return Exit.DONE;
    }

    private Feed feed() {
        var flags = new HashMap<>(Map.of("key", key, "fields", fields, "ignore", ignore));
        flags.values().removeIf(List::isEmpty);
        flags.replaceAll((flag, names) -> names.stream().map(String::strip).toList());
        if (feedFile == null) {
            return FeedFile.parse("diff", "", flags);
        }
        FeedPath path = FeedPath.of(feedFile);
        return FeedFile.parse(path.name(), path.text(), flags);
    }

    private View view(Feed feed) {
        if (feed.views().stream().noneMatch(View::keyed)) {
            throw DeltagateException.setup(
                    "diff needs to know what identifies a record; give --key FIELD, or --feed with a feed file that has a key (deltagate init proposes one)");
        }
        List<View> views = feed.keyedViews(viewName);
        if (views.size() > 1) {
            throw DeltagateException.setup("feed " + feed.name() + " has several views; choose one with --view: "
                    + String.join(", ", views.stream().map(View::name).toList()));
        }
        return views.get(0);
    }
}
