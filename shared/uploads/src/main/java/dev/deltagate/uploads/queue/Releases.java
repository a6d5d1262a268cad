package dev.deltagate.uploads.queue;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.runtime.Scheduler;

/** Puts S3 runs that were held, or that failed for good, back in their feed's line. Thread-safe. */
public final class Releases {
    private final UploadQueue line;
    private final RunStore runs;
    private final Waker waker;
    private final Scheduler scheduler;

    public Releases(AwsClients aws, Stack stack) {
        Documents documents = new DynamoLedger(aws, stack.table()).documents();
        this.scheduler = aws.scheduler();
        this.line = new UploadQueue(documents, scheduler);
        this.runs = new RunStore(documents);
        this.waker = new Waker(aws, stack);
    }

    /**
     * Returns once the run is in line; the file function then plans it afresh and replaces its report. A held run goes
     * past its hold, unless a newer snapshot has superseded it. A failed run is tried again under the usual guards.
     *
     * @param baseline whether a held run is adopted without sending
     * @throws DeltagateException {@code NOT_FOUND} if the feed has no such run, {@code CONFLICT} if it cannot be released
     */
    public Released release(String feed, String run, boolean baseline) {
        if (!Feed.isName(feed)) {
            throw new DeltagateException(Kind.NOT_FOUND, "there is no such feed, and that is not a feed's name");
        }
        Report report = runs.get(feed, run);
        Upload upload = line.find(feed, run)
                .orElseThrow(() ->
                        conflict(report, "did not come through S3; run its file again with --force or --baseline"));
        if (!upload.waiting()) {
            Upload released = upload.released(mode(upload, report, baseline), scheduler.now());
            upload = line.reopen(released) ? released : line.find(feed, run).orElseThrow();
        }
        if (upload.releases() == 0) {
            throw conflict(report, "is still in line, and is tried again by itself");
        }
        if ((upload.mode() == Mode.BASELINE) != baseline) {
            throw conflict(report, "was already released, in mode " + upload.mode());
        }
        line.enter(upload);
        return new Released(
                feed, run, upload.mode().toString(), waker.wake(feed).isEmpty());
    }

    private static Mode mode(Upload upload, Report report, boolean baseline) {
        if (upload.tries().outcome() == Status.HELD) {
            return baseline ? Mode.BASELINE : Mode.FORCE;
        }
        if (upload.tries().outcome() != Status.FAILED) {
            throw conflict(report, "is " + report.status() + "; only a held or failed run can be released");
        }
        if ((upload.mode() == Mode.BASELINE) != baseline) {
            throw conflict(report, "failed in mode " + upload.mode() + ", and can only be tried again in that mode");
        }
        return upload.mode();
    }

    private static DeltagateException conflict(Report report, String problem) {
        return new DeltagateException(
                Kind.CONFLICT, "run " + report.run() + " of feed " + report.feed() + " " + problem);
    }

    /**
     * A run that is in line again.
     *
     * @param mode as in reports
     * @param woken whether the file function was told; if not, its next sweep finds the run
     */
    public record Released(String feed, String run, String mode, boolean woken) {}
}
