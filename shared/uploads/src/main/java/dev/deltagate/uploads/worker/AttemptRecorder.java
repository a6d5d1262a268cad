package dev.deltagate.uploads.worker;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.runtime.Backoff;
import dev.deltagate.uploads.inbox.ObjectEvent;
import dev.deltagate.uploads.inbox.VersionListing;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadQueue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records how an attempt ended, for the holder of the lease: in its report, its metrics and the queue. */
public record AttemptRecorder(AwsClients aws, Stack stack, UploadQueue queue, RunStore runs, UploadObserver observer) {
    /** A file that has crashed this many attempts is given up, so that it cannot block its feed for ever. */
    static final int MOST_CRASHES = 5;

    private static final String REPORT = "report.json";
    private static final Backoff PAUSES = new Backoff(30_000, 300_000);

    /** For a report that the engine made, and has stored. */
    public Upload conclude(Upload upload, Report report) {
        publish(report);
        return queue.save(upload.ended(report.status(), null));
    }

    /** For an attempt whose cost nobody knows. */
    public Upload fail(Upload upload, Failure failure) {
        return fail(upload, failure, null);
    }

    /** Ends the file if it is to blame, and otherwise keeps it first in the queue for another try. */
    Upload fail(Upload upload, Failure failure, @Nullable Usage usage) {
        boolean crashed = failure.kind() == null;
        boolean exhausted = crashed && upload.tries().crashes() >= MOST_CRASHES;
        // A workflow's bucket may never be readable, and the workflow hears of the error.
        boolean ends = exhausted || failure.blamesFile() || (upload.requested() && failure.kind() == Kind.SETUP);
        long pause = PAUSES.millis(upload.tries().begun() - 1);
        // First, so that a report that cannot be written does not count as a crash.
        Upload postponed = queue.save(upload.postponed(aws.scheduler().now() + pause, crashed));
        String outlook = exhausted
                ? ". Given up after " + MOST_CRASHES + " such attempts; split the file, or release the run to try again"
                : ends ? "" : ". The file keeps its place in the queue, and is tried again";
        observer.note("run " + upload.run() + " of feed " + upload.feed() + " failed with " + failure + outlook);
        publish(keep(upload, failure.reason() + outlook, usage));
        return ends ? queue.save(upload.ended(Status.FAILED, failure.kind())) : postponed;
    }

    /** Says in the list of runs why an attempt stopped short, with no alarm. */
    void carriesOn(Upload upload, Usage usage) {
        keep(
                upload,
                "the run reached the function's deadline, and carries on; this report is replaced when it ends",
                usage);
    }

    /** For an object that belongs to no feed. */
    public void unrouted(ObjectEvent created) {
        S3Uri uri = created.object().uri();
        String reason = uri + " is in no feed's folder, and stays where it is; upload it to <feed>/"
                + created.object().fileName();
        publish(failed("_unrouted", created.run(), Mode.APPLY, uri, reason));
    }

    /** What a workflow gets for a file that has ended: its report's figures, or the error that it failed with. */
    public Map<String, Object> answer(Upload upload) {
        S3Uri uri = stack.reports(upload.feed(), upload.run()).resolve(REPORT);
        Report report = Report.fromJson(new S3Objects(aws)
                .text(uri)
                .orElseThrow(() -> DeltagateException.notFound("the run has ended, and " + uri + " is gone")));
        if (report.status() == Status.FAILED) {
            Kind kind = requireNonNullElse(upload.tries().failure(), Kind.LIMIT);
            throw DeltagateException.plain(
                    kind,
                    kind.loggable() ? String.valueOf(report.reason()) : "the run failed; the reason is in " + uri);
        }
        return Map.of("report", report.figures(), "reportUri", uri.toString());
    }

    /** Spooled rows hold record values. If they cannot be deleted now, the bucket's lifecycle rule does it. */
    public void purge(Upload upload) {
        try {
            new VersionListing(aws).purge(stack.spool(upload.feed(), upload.run()));
        } catch (DeltagateException e) {
            observer.trouble("deleting the spool of run " + upload.run(), e);
        }
    }

    private Report keep(Upload upload, String reason, @Nullable Usage usage) {
        S3Uri source = upload.object().uri();
        Report report = failed(upload.feed(), upload.run(), upload.mode(), source, reason)
                .with(0, usage);
        if (upload.mode() != Mode.DRY_RUN) {
            runs.save(report);
        }
        return report;
    }

    private Report failed(String feed, String run, Mode mode, S3Uri source, String reason) {
        long now = aws.scheduler().now();
        return Report.begun(feed, run, mode.toString(), List.of(source.toString()), now)
                .ended(Status.FAILED, reason);
    }

    private void publish(Report report) {
        S3Uri uri = stack.reports(report.feed(), report.run()).resolve(REPORT);
        observer.reported(report);
        new S3Objects(aws).put(uri, report.toJson(), "application/json");
        observer.note("the report of run " + report.run() + " is in " + uri);
    }
}
