package dev.deltagate.cli.serve;

import dev.deltagate.api.Host;
import dev.deltagate.api.Response;
import dev.deltagate.cli.backend.Backend;
import dev.deltagate.cli.backend.CommandContext;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.uploads.queue.Releases;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the routes this process's ledger lock, outputs and terminal. */
public record LocalHost(CommandContext context, Backend backend, Outputs outputs) implements Host {
    @Override
    public Resources resources(Spool spool) {
        return backend.metered(Resources.of(new Unrehearsed(outputs), spool));
    }

    /** Between requests the feed is free for other commands. */
    @Override
    public <T> T writing(Feed feed, Supplier<T> work) {
        try (var lock = backend.lock(feed.name())) {
            return work.get();
        }
    }

    @Override
    public String release(Feed feed, String run, boolean baseline) {
        return backend.stack()
                .map(stack -> new Releases(context.aws(), stack)
                        .release(feed.name(), run, baseline)
                        .mode())
                .orElseGet(() -> Host.super.release(feed, run, baseline));
    }

    @Override
    public void answered(String route, String feed, Response response) {
        Report report = response.report();
        String note =
                report == null ? response.fault() : report.status() + ", " + Summary.count(report.read(), "record");
        context.terminal().say(feed + " " + route + ": " + response.status() + (note == null ? "" : ", " + note));
    }

    /** A command's dry run prints its changes. Here standard output is the target, so a dry run must not. */
    private record Unrehearsed(Outputs real) implements Outputs {
        @Override
        public Sink changes(View view) {
            return real.changes(view);
        }

        @Override
        public @Nullable Sink duplicates(View view) {
            return real.duplicates(view);
        }

        @Override
        public @Nullable Sink rejects(View view) {
            return real.rejects(view);
        }
    }
}
