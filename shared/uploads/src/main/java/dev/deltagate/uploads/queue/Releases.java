package dev.deltagate.uploads.queue;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.run.Mode;

/** Puts S3 runs that were held, or that failed for good, back in their feed's queue. Thread-safe. */
public record Releases(UploadQueue queue, RunStore runs, Waker waker) {
    public static Releases of(AwsClients aws, Stack stack) {
        Documents documents = new DynamoLedger(aws, stack.table()).documents();
        return new Releases(
                new UploadQueue(documents, aws.scheduler()), new RunStore(documents), new Waker(aws, stack));
    }

    /**
     * Returns once the run is in the queue; the file function then plans it afresh and replaces its report. A held run goes
     * past its hold, unless a newer snapshot has superseded it. A failed run is tried again under the usual guards.
     *
     * @param past how a held run goes past its hold: {@code FORCE}, {@code BASELINE} or {@code MIGRATE}
     * @throws DeltagateException {@code NOT_FOUND} if the feed has no such run, {@code CONFLICT} if it cannot be released
     */
    public Released release(String feed, String run, Mode past) {
        Feed.requireKnownName(feed);
        Report report = runs.get(feed, run);
        Upload upload = queue.find(feed, run)
                .orElseThrow(() ->
                        conflict(report, "did not come through S3; run its file again with --force or --baseline"));
        if (!upload.waiting()) {
            Upload released = upload.released(
                    mode(upload, report, past), queue.scheduler().now());
            upload = queue.reopen(released) ? released : queue.find(feed, run).orElseThrow();
        }
        if (upload.releases() == 0) {
            throw conflict(report, "is still in the queue, and is tried again by itself");
        }
        if (contradicts(upload.mode(), past)) {
            throw conflict(report, "was already released, in mode " + upload.mode());
        }
        queue.enter(upload);
        return new Released(
                feed, run, upload.mode().toString(), waker.wake(feed).isEmpty());
    }

    private static Mode mode(Upload upload, Report report, Mode past) {
        if (upload.state() == UploadState.HELD) {
            return past;
        }
        if (upload.state() != UploadState.FAILED) {
            throw conflict(report, "is " + report.status() + "; only a held or failed run can be released");
        }
        if (contradicts(upload.mode(), past)) {
            throw conflict(report, "failed in mode " + upload.mode() + ", and can only be tried again in that mode");
        }
        return upload.mode();
    }

    /** A plain release, which asks for {@code FORCE}, also tries a failed run again under the usual guards. */
    private static boolean contradicts(Mode mode, Mode asked) {
        return mode != asked && (asked != Mode.FORCE || mode == Mode.BASELINE || mode == Mode.MIGRATE);
    }

    private static DeltagateException conflict(Report report, String problem) {
        return DeltagateException.conflict("run " + report.run() + " of feed " + report.feed() + " " + problem);
    }

    /**
     * A run that is in the queue again.
     *
     * @param mode as in reports
     * @param woken whether the file function was told; if not, its next sweep finds the run
     */
    public record Released(String feed, String run, String mode, boolean woken) {}
}
