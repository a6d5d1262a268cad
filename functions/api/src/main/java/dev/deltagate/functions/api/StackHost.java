package dev.deltagate.functions.api;

import dev.deltagate.api.Host;
import dev.deltagate.api.Response;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Metric;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.queue.Releases;
import java.util.Map;

/** Gives the routes the stack's queues, its queues of uploads, its log and its metrics. */
final class StackHost implements Host {
    private final Wiring wiring;
    private final Releases releases;

    StackHost(Wiring wiring) {
        this.wiring = wiring;
        this.releases = Releases.of(wiring.aws(), wiring.stack());
    }

    @Override
    public Resources resources(Spool spool) {
        return Resources.of(wiring.outputs(), spool)
                .metered(wiring.aws().meter().fromNow());
    }

    @Override
    public String release(Feed feed, String run, Mode past) {
        return releases.release(feed.name(), run, past).mode();
    }

    @Override
    public void answered(String route, String feed, Response response) {
        Report report = response.report();
        String line = route + " of feed " + feed + ": " + response.status();
        if (report != null) {
            wiring.announce(report);
        } else if (response.fault() == null) {
            Logs.info(line);
        } else {
            Logs.warn(line + ", " + response.fault());
        }
        // A 400 is the caller's to mend and a 503 the caller's to repeat, but this one waits for an operator.
        if (response.status() == 500) {
            wiring.metrics().emit(feed, Map.of(Metric.FAILED, 1));
        }
    }
}
