package dev.deltagate.cli.command;

import dev.deltagate.api.Api;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.LineSink;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.Backend;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedPath;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.LedgerOptions;
import dev.deltagate.cli.options.OutputOptions;
import dev.deltagate.cli.serve.FeedFolder;
import dev.deltagate.cli.serve.LocalHost;
import dev.deltagate.cli.serve.LocalServer;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.FeedCache;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.sink.Sink;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the HTTP API on 127.0.0.1, until stopped.",
        footer = {
            "  deltagate serve --feeds feeds --port 8080 --out changes.jsonl",
            "  deltagate serve --feeds feeds --table ledger --queue $QUEUE_URL",
            "  curl -H 'Content-Type: text/csv' --data-binary @page.csv \\",
            "    127.0.0.1:8080/feeds/contacts/records"
        })
public final class ServeCommand extends Subcommand {
    private static final int LAST_PORT = 65_535;

    @Option(
            names = "--feeds",
            paramLabel = "DIR",
            description = "The folder of feed files. Edits apply at once. Default: the working directory.")
    private @Nullable Path folder;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. With 0, any free port.")
    private int port = 8080;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private LedgerOptions ledger = new LedgerOptions();

    @Override
    public int run(CommandContext context) {
        Flags.atMostOne("--feeds and --stack", folder != null, ledger.deployed());
        if (port < 0 || port > LAST_PORT) {
            throw DeltagateException.setup("--port is a number from 0 to " + LAST_PORT);
        }
        Terminal terminal = context.terminal();
        var local = new FeedFolder(Objects.requireNonNullElse(folder, Path.of("")));
        List<FeedPath> files = ledger.deployed() ? List.of() : local.files();
        // The port comes first, so that a second server fails before it replaces the first one's files.
        try (var server = new LocalServer(port);
                Backend backend = ledger.open(context, local.folder())) {
            checkFiles(files, backend, terminal);
            Feeds feeds = backend.stack()
                    .<Feeds>map(stack -> new S3Feeds(context.aws(), stack.feeds()))
                    .orElseGet(() -> new FeedCache(local::text, new SystemScheduler(), 0));
            long cacheBytes =
                    backend.queues().isPresent() ? Runtime.getRuntime().maxMemory() / 8 : 0;
            var engine = new Engine(backend.ledger(), new SystemScheduler(), cacheBytes);
            Sink standard = LineSink.standard(terminal);
            try (var opened = output.open(
                    context, backend, true, view -> standard, () -> System.currentTimeMillis() + Api.PATIENCE_MILLIS)) {
                server.serve(
                        new Api(engine, feeds, new LocalHost(context, backend, opened.outputs())),
                        url -> greet(url, files, terminal));
            }
        }
        return Exit.DONE;
    }

    private void checkFiles(List<FeedPath> files, Backend backend, Terminal terminal) {
        var roles = new FileRoles();
        for (FeedPath file : files) {
            roles.reads("the feed file", file.file());
            backend.protect(file.name(), roles);
        }
        if (!output.namesOutput()) {
            roles.writesStandardOutput(terminal);
        }
        output.check(roles);
    }

    private void greet(String url, List<FeedPath> files, Terminal terminal) {
        if (!ledger.deployed()) {
            List<String> names = files.stream().map(FeedPath::name).toList();
            terminal.say(
                    names.isEmpty()
                            ? "there are no feed files yet; add one, such as contacts.yaml, or give --feeds"
                            : "feeds: " + String.join(", ", names));
        }
        terminal.say("listening on " + url);
    }
}
