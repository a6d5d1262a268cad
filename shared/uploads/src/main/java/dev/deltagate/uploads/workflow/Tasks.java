package dev.deltagate.uploads.workflow;

import dev.deltagate.aws.files.FinalException;
import dev.deltagate.aws.files.RetryableException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.queue.Digests;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadAdmission;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.Failure;
import dev.deltagate.uploads.worker.QueueWorker;
import java.util.Map;

/** Answers the task function's input, for users' own workflows: a page, tokens to commit, or an S3 object. Thread-safe. */
public final class Tasks {
    /** Longer waits are cheaper in the state's {@code Retry}. */
    private static final long PATIENCE_MILLIS = 20_000;

    private static final long POLL_MILLIS = 1_000;
    private static final int NAME_CHARACTERS = 80;

    private final Site site;
    private final QueueWorker drain;

    public Tasks(Site site) {
        this.site = site;
        this.drain = new QueueWorker(site);
    }

    /** Takes and returns JSON. Throws only {@link RetryableException} and {@link FinalException}. */
    public String handle(byte[] input, long deadline) {
        return Failure.named(site, "a task", () -> {
            TaskRequest request = TaskRequest.parse(input);
            if (request.has("tokens")) {
                return Json.write(site.engine().commit(site.feeds().get(request.feed()), request.tokens(), deadline));
            }
            return request.has("records") ? page(request, deadline) : Json.write(file(request, deadline));
        });
    }

    private String page(TaskRequest request, long deadline) {
        Mode mode = request.mode(Mode.APPLY, Mode.DRY_RUN, Mode.CHECK);
        byte[] records = request.records();
        Run fresh = Run.ofPage(site.feeds().get(request.feed()), mode, site.scheduler());
        String id = request.text("run").map(name -> runId(name, records)).orElse(fresh.id());
        PageResult page;
        try (var spool = new LocalSpool()) {
            page = site.engine()
                    .page(
                            new Run(fresh.feed(), id, mode, true, "", fresh.started()),
                            site.readers().page("records", records),
                            site.resources(site.queues(), spool, deadline));
        }
        site.watcher().reported(page.report());
        if (page.report().status() == Status.HELD) {
            throw new DeltagateException(
                    Kind.CONFLICT, "the page is held: " + page.report().reason());
        }
        return TaskResults.of(site, page);
    }

    /**
     * A keyless view's message ids come from the run id and the row's number. Every batch of a Map state has the same
     * name, so without the records' digest a FIFO queue would drop all batches but one.
     */
    private static String runId(String name, byte[] records) {
        String plain = name.replaceAll("[^A-Za-z0-9_-]", "_");
        return plain.substring(0, Math.min(plain.length(), NAME_CHARACTERS)) + "-"
                + Digests.hex(name + Digests.hex(records)).substring(0, 16);
    }

    private Map<String, Object> file(TaskRequest request, long deadline) {
        var arrivals = new UploadAdmission(site);
        Upload upload = arrivals.requested(request);
        String feed = upload.feed();
        String run = upload.run();
        long patience = Math.min(deadline, site.now() + PATIENCE_MILLIS);
        while (upload.waiting()) {
            drain.run(feed, deadline, done -> done.run().equals(run));
            upload = site.line().find(feed, run).orElseThrow();
            if (upload.waiting()) {
                if (site.now() >= patience || upload.tries().notBefore() >= patience) {
                    throw new DeltagateException(
                            Kind.BUSY,
                            "run " + run + " of feed " + feed + " is in line or under way; retry to get its report");
                }
                site.scheduler().sleep(POLL_MILLIS);
            }
        }
        arrivals.answered(request, upload);
        return new AttemptRecorder(site).answer(upload);
    }
}
