package dev.deltagate.uploads.worker;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.inbox.InboxKeys;
import dev.deltagate.uploads.inbox.Manifest;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.queue.Waker;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs a feed's waiting files one at a time, oldest first, if nobody else is doing so. Thread-safe. */
public final class QueueWorker {
    private final Site site;
    private final UploadQueue line;
    private final AttemptRecorder endings;
    private final Executions executions;
    private final Waker waker;

    public QueueWorker(Site site) {
        this.site = site;
        this.line = site.line();
        this.endings = new AttemptRecorder(site);
        this.executions = new Executions(site);
        this.waker = new Waker(site.aws(), site.stack());
    }

    /** Leaves the files after {@code last}, and those for which the deadline leaves little time, to a new invocation. */
    public void run(String feed, long deadline, Predicate<Upload> last) {
        long lastStart = site.now() + (deadline - site.now()) / 3;
        Next next = Next.LOOK_AGAIN;
        // A file that arrived just before the turn was given up found it taken, so look once more afterwards.
        while (next == Next.LOOK_AGAIN
                && due(feed).filter(head -> !heldUp(head)).isPresent()) {
            Optional<FeedLease> taken = FeedLease.take(site, feed);
            if (taken.isEmpty()) {
                return;
            }
            try (FeedLease turn = taken.get()) {
                next = hold(turn, feed, deadline, upload -> last.test(upload) || site.now() > lastStart);
                if (next != Next.HANDED_OVER) {
                    turn.giveUp();
                }
            } catch (FeedLease.Lost e) {
                site.watcher().note(String.valueOf(e.getMessage()));
                return;
            }
        }
        if (next == Next.PASS_ON) {
            passOn(feed);
        }
    }

    /** The file that is next, unless it is waiting to be tried again. */
    Optional<Upload> due(String feed) {
        return line.head(feed).filter(upload -> upload.tries().notBefore() <= site.now());
    }

    /** Wakes the file function if a file is due, and returns false if that failed. */
    public boolean passOn(String feed) {
        Optional<String> problem = due(feed).flatMap(upload -> waker.wake(feed));
        problem.ifPresent(why -> site.watcher().note("feed " + feed + " waits for a sweep: " + why));
        return problem.isEmpty();
    }

    /** An execution whose steps Lambda throttles cannot renew its turn, and still keeps it. */
    private boolean heldUp(Upload head) {
        String execution = head.tries().execution();
        return execution != null && FeedLease.isFree(site, head.feed()) && executions.isRunning(execution);
    }

    private Next hold(FeedLease turn, String feed, long deadline, Predicate<Upload> enough) {
        for (Optional<Upload> head = due(feed); head.isPresent(); head = due(feed)) {
            Upload upload = head.get();
            long settle = site.pace().settleMillis();
            long unsettled =
                    upload.requested() || upload.tries().begun() > 0 ? 0 : upload.recorded() + settle - site.now();
            if (unsettled > 0) {
                site.scheduler().sleep(Math.min(unsettled, settle));
            } else if (attempt(turn, upload, deadline)) {
                return Next.HANDED_OVER;
            } else if (enough.test(upload)) {
                return Next.PASS_ON;
            }
        }
        return Next.LOOK_AGAIN;
    }

    /** Returns whether the turn has left with the file. */
    private boolean attempt(FeedLease turn, Upload head, long deadline) {
        turn.confirm();
        String execution = head.tries().execution();
        if (execution != null) {
            endings.purge(head);
            Optional<Failure> interruption = executions.interruption(execution);
            if (interruption.isPresent()) {
                endings.fail(head, interruption.get());
                return false;
            }
        }
        if (head.tries().crashes() >= AttemptRecorder.MOST_CRASHES) {
            endings.fail(head, Failure.crash("the function ran out of memory or time, or was killed"));
            return false;
        }
        Upload upload = line.save(head.begun());
        // After a crash, steps that each take a share of the work may fare better.
        boolean staged = head.tries().crashes() > 0
                || InboxKeys.isManifest(upload.object().key())
                || site.pace().isLarge(upload.object());
        if ((staged && executions.available()) || !runHere(turn, upload, deadline)) {
            handOver(turn, upload);
            return true;
        }
        return false;
    }

    /** Returns false if the state machine must finish the run. */
    private boolean runHere(FeedLease turn, Upload upload, long deadline) {
        Usage mark = site.aws().meter().mark();
        try {
            Run run = upload.asRun(FeedFile.parse(upload.feed(), site.settings(upload)), site.now());
            List<Source> parts = Manifest.parts(site, upload.object()).stream()
                    .map(site::source)
                    .toList();
            Report report;
            try (var spool = new LocalSpool();
                    var outputs = new UploadOutputs(site, upload, turn)) {
                report = site.engine().run(run, parts, outputs.resources(spool, deadline));
            }
            turn.check();
            endings.conclude(upload, report);
        } catch (FeedLease.Lost e) {
            throw e;
        } catch (RuntimeException | VirtualMachineError e) {
            Failure failure = Failure.of(e);
            Usage usage = site.aws().meter().since(mark);
            turn.confirm();
            if (failure.kind() == Kind.BUSY && executions.available()) {
                endings.carriesOn(upload, usage);
                return false;
            }
            site.watcher().trouble("run " + upload.run() + " of feed " + upload.feed(), e);
            endings.fail(upload, failure, usage);
        }
        return true;
    }

    private void handOver(FeedLease turn, Upload upload) {
        line.save(upload.runningIn(executions.arn(upload)));
        turn.share(upload.attempt());
        try {
            executions.start(upload);
        } catch (DeltagateException e) {
            // The execution may have started all the same.
            turn.confirm();
            try {
                endings.fail(upload, Failure.of(e));
            } finally {
                turn.revoke();
            }
        }
    }

    private enum Next {
        LOOK_AGAIN,
        PASS_ON,
        HANDED_OVER
    }
}
