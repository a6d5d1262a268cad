package dev.deltagate.cli.options;

import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The first argument of most commands: a feed, with its settings and its ledger. */
public final class FeedOptions {
    @Parameters(
            index = "0",
            paramLabel = "FEED",
            description = "A feed file; a bare name, with settings as flags; or a deployed feed's name.")
    private String argument = "";

    @Option(names = "--key", paramLabel = "FIELD", split = ",", description = "What identifies a record.")
    private @Nullable List<String> key;

    @Option(names = "--snapshot", description = "Each run holds the whole data set, so missing keys are deleted.")
    private boolean snapshot;

    @Option(names = "--no-snapshot", description = "Missing keys are not deleted, though earlier runs had --snapshot.")
    private boolean noSnapshot;

    @Option(names = "--fields", paramLabel = "FIELD", split = ",", description = "Compare only these fields.")
    private @Nullable List<String> fields;

    @Option(names = "--ignore", paramLabel = "FIELD", split = ",", description = "Compare all fields but these.")
    private @Nullable List<String> ignore;

    @Mixin
    private LedgerOptions ledger = new LedgerOptions();

    /** A bare name without flags has the settings of its last run. */
    public OpenFeed open(CommandContext context) {
        return open(context, true);
    }

    /** A run does not {@code recall} them, since its settings must be in plain sight. */
    public OpenFeed open(CommandContext context, boolean recall) {
        Flags.atMostOne("--snapshot and --no-snapshot", snapshot, noSnapshot);
        if (ledger.deployed()) {
            return deployed(context);
        }
        FeedPath path = FeedPath.find(argument).orElse(null);
        if (path == null) {
            return bare(context, recall);
        }
        Feed feed = FeedFile.parse(path.name(), path.text(), overrides());
        return new OpenFeed(feed, ledger.open(context, path.folder()), path.file(), Map.of());
    }

    private OpenFeed bare(CommandContext context, boolean recall) {
        Feed feed = FeedFile.parse(argument, "", overrides());
        Backend backend = ledger.open(context, Path.of(""));
        Map<String, Object> last = new RememberedFlags(backend.ledger().documents(), argument).load();
        if (key != null) {
            if (!recall && Objects.equals(last.get("snapshot"), true) && !snapshot && !noSnapshot) {
                backend.close();
                throw DeltagateException.setup("feed " + argument + " last ran with " + RememberedFlags.spell(last)
                        + "; give --snapshot again, or --no-snapshot to send no deletes");
            }
            return new OpenFeed(feed, backend, null, overrides());
        }
        if (!last.containsKey("key")) {
            return new OpenFeed(feed, backend, null, Map.of());
        }
        if (recall && overrides().isEmpty()) {
            return new OpenFeed(FeedFile.parse(argument, "", last), backend, null, Map.of());
        }
        backend.close();
        // Without its key the feed would send every record as new.
        throw DeltagateException.setup("feed " + argument + " last ran with " + RememberedFlags.spell(last)
                + "; give its --key again, or use another name");
    }

    private OpenFeed deployed(CommandContext context) {
        if (FeedPath.isFile(argument)) {
            throw DeltagateException.setup("with --stack, FEED is the deployed feed's name, "
                    + FeedPath.of(Path.of(argument)).name() + "; deltagate upload deploys a feed file");
        }
        Backend backend = ledger.open(context, Path.of(""));
        String yaml = new S3Feeds(context.aws(), backend.stack().orElseThrow().feeds()).text(argument);
        return new OpenFeed(FeedFile.parse(argument, yaml, overrides()), backend, null, Map.of());
    }

    private Map<String, Object> overrides() {
        var settings = new LinkedHashMap<String, Object>();
        if (key != null) {
            settings.put("key", key.stream().map(String::strip).toList());
        }
        if (snapshot || noSnapshot) {
            settings.put("snapshot", snapshot);
        }
        if (fields != null) {
            settings.put("fields", fields.stream().map(String::strip).toList());
        }
        if (ignore != null) {
            settings.put("ignore", ignore.stream().map(String::strip).toList());
        }
        return settings;
    }
}
