package dev.deltagate.uploads.worker;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Usage;
import dev.deltagate.uploads.inbox.InboxKeys;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.FeedLeases;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.queue.UploadSettings;
import dev.deltagate.uploads.queue.UploadState;
import dev.deltagate.uploads.queue.Waker;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs a feed's waiting files one at a time, oldest first, if nobody else is doing so. Thread-safe. */
public record QueueWorker(
        UploadQueue queue,
        FeedLeases leases,
        UploadRuns runs,
        AttemptRecorder recorder,
        Executions executions,
        Waker waker,
        UploadSettings settings,
        UploadObserver observer) {

    /** Leaves the files after {@code last}, and those for which the deadline leaves little time, to a new invocation. */
    public void run(String feed, long deadline, Predicate<Upload> last) {
        long lastStart = now() + (deadline - now()) / 3;
        Next next = Next.LOOK_AGAIN;
        // A file that arrived just before the lease was given up found it taken, so look once more afterwards.
        while (next == Next.LOOK_AGAIN
                && due(feed).filter(head -> !heldUp(head)).isPresent()) {
            Optional<FeedLease> taken = leases.take(feed);
            if (taken.isEmpty()) {
                return;
            }
            try (FeedLease lease = taken.get()) {
                next = hold(lease, feed, deadline, upload -> last.test(upload) || now() > lastStart);
                if (next != Next.HANDED_OVER) {
                    lease.giveUp();
                }
            } catch (FeedLease.Lost e) {
                observer.note(String.valueOf(e.getMessage()));
                return;
            }
        }
        if (next == Next.PASS_ON) {
            passOn(feed);
        }
    }

    /** The file that is next, unless it is waiting to be tried again. */
    Optional<Upload> due(String feed) {
        return queue.head(feed).filter(upload -> upload.tries().notBefore() <= now());
    }

    /** Wakes the file function if a file is due, and returns false if that failed. */
    public boolean passOn(String feed) {
        Optional<String> problem = due(feed).flatMap(upload -> waker.wake(feed));
        problem.ifPresent(why -> observer.note("feed " + feed + " waits for a sweep: " + why));
        return problem.isEmpty();
    }

    /** An execution whose steps Lambda throttles cannot renew its lease, and still keeps it. */
    private boolean heldUp(Upload head) {
        return head.state() == UploadState.HANDED_OVER
                && leases.isFree(head.feed())
                && executions.isRunning(head.tries().execution());
    }

    private Next hold(FeedLease lease, String feed, long deadline, Predicate<Upload> enough) {
        for (Optional<Upload> head = due(feed); head.isPresent(); head = due(feed)) {
            Upload upload = head.get();
            long settle = settings.settleMillis();
            long unsettled =
                    upload.requested() || upload.state() != UploadState.NEW ? 0 : upload.recorded() + settle - now();
            if (unsettled > 0) {
                queue.scheduler().sleep(Math.min(unsettled, settle));
            } else if (attempt(lease, upload, deadline)) {
                return Next.HANDED_OVER;
            } else if (enough.test(upload)) {
                return Next.PASS_ON;
            }
        }
        return Next.LOOK_AGAIN;
    }

    /** Returns whether the lease has left with the file. */
    private boolean attempt(FeedLease lease, Upload head, long deadline) {
        lease.confirm();
        if (head.state() == UploadState.HANDED_OVER) {
            recorder.purge(head);
            Optional<Failure> interruption =
                    executions.interruption(head.tries().execution());
            if (interruption.isPresent()) {
                recorder.fail(head, interruption.get());
                return false;
            }
        }
        if (head.tries().crashes() >= AttemptRecorder.MOST_CRASHES) {
            recorder.fail(head, Failure.crash("the function ran out of memory or time, or was killed"));
            return false;
        }
        Upload upload = queue.save(head.begun());
        // After a crash, steps that each take a share of the work may fare better.
        boolean staged = head.tries().crashes() > 0
                || InboxKeys.isManifest(upload.object().key())
                || settings.isLarge(upload.object());
        if ((staged && executions.available()) || !runHere(lease, upload, deadline)) {
            handOver(lease, upload);
            return true;
        }
        return false;
    }

    /** Returns false if the state machine must finish the run. */
    private boolean runHere(FeedLease lease, Upload upload, long deadline) {
        Supplier<Usage> meter = runs.aws().meter().fromNow();
        try {
            Report report = runs.runWhole(upload, lease, deadline);
            lease.check();
            recorder.conclude(upload, report);
        } catch (FeedLease.Lost e) {
            throw e;
        } catch (RuntimeException | VirtualMachineError e) {
            Failure failure = Failure.of(e);
            Usage usage = meter.get();
            lease.confirm();
            if (failure.kind() == Kind.BUSY && executions.available()) {
                recorder.carriesOn(upload, usage);
                return false;
            }
            observer.trouble("run " + upload.run() + " of feed " + upload.feed(), e);
            recorder.fail(upload, failure, usage);
        }
        return true;
    }

    private void handOver(FeedLease lease, Upload upload) {
        queue.save(upload.runningIn(executions.arn(upload)));
        lease.share(upload.attempt());
        try {
            executions.start(upload);
        } catch (DeltagateException e) {
            // The execution may have started all the same.
            lease.confirm();
            try {
                recorder.fail(upload, Failure.of(e));
            } finally {
                lease.revoke();
            }
        }
    }

    private long now() {
        return queue.scheduler().now();
    }

    private enum Next {
        LOOK_AGAIN,
        PASS_ON,
        HANDED_OVER
    }
}
