package dev.deltagate.cli.serve;

import dev.deltagate.api.Host;
import dev.deltagate.api.Response;
import dev.deltagate.cli.options.Backend;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Routes;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.uploads.queue.Releases;
import java.util.function.Supplier;

/** Gives the routes this process's ledger lock, outputs and terminal. */
public record LocalHost(CommandContext context, Backend backend, Outputs outputs) implements Host {
    @Override
    public Resources resources(Spool spool) {
        // A command's dry run prints its changes. Here standard output is the target, so a dry run must not.
        var routes = new Routes(outputs::changes, outputs::duplicates, outputs::rejects, Outputs.NONE);
        return backend.metered(Resources.of(routes, spool));
    }

    /** Between requests the feed is free for other commands. */
    @Override
    public <T> T writing(Feed feed, Supplier<T> work) {
        try (var lock = backend.lock(feed.name())) {
            return work.get();
        }
    }

    @Override
    public String release(Feed feed, String run, Mode past) {
        return backend.stack()
                .map(stack -> Releases.of(context.aws(), stack)
                        .release(feed.name(), run, past)
                        .mode())
                .orElseGet(() -> Host.super.release(feed, run, past));
    }

    @Override
    public void answered(String route, String feed, Response response) {
        Report report = response.report();
        String note =
                report == null ? response.fault() : report.status() + ", " + Summary.count(report.read(), "record");
        context.terminal().say(feed + " " + route + ": " + response.status() + (note == null ? "" : ", " + note));
    }
}
