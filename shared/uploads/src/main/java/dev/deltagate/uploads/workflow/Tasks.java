package dev.deltagate.uploads.workflow;

import dev.deltagate.aws.files.FinalException;
import dev.deltagate.aws.files.RetryableException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.QueueWorker;
import java.util.Map;

/** Answers the task function's input, for users' own workflows: a page, tokens to commit, or an S3 object. Thread-safe. */
public record Tasks(
        PageTasks pages,
        ObjectRequests requests,
        UploadQueue queue,
        QueueWorker worker,
        AttemptRecorder recorder,
        TaskErrors errors) {
    /** Longer waits are cheaper in the state's {@code Retry}. */
    private static final long PATIENCE_MILLIS = 20_000;

    private static final long POLL_MILLIS = 1_000;

    /** Takes and returns JSON. Throws only {@link RetryableException} and {@link FinalException}. */
    public String handle(byte[] input, long deadline) {
        return errors.naming("a task", () -> {
            TaskRequest request = TaskRequest.parse(input);
            if (request.has("tokens")) {
                return pages.commit(request, deadline);
            }
            return request.has("records") ? pages.run(request, deadline) : Json.write(file(request, deadline));
        });
    }

    private Map<String, Object> file(TaskRequest request, long deadline) {
        Scheduler scheduler = queue.scheduler();
        Upload upload = requests.admit(request);
        String feed = upload.feed();
        String run = upload.run();
        long patience = Math.min(deadline, scheduler.now() + PATIENCE_MILLIS);
        while (upload.waiting()) {
            worker.run(feed, deadline, done -> done.run().equals(run));
            upload = queue.find(feed, run).orElseThrow();
            if (upload.waiting()) {
                if (scheduler.now() >= patience || upload.tries().notBefore() >= patience) {
                    throw DeltagateException.busy(
                            "run " + run + " of feed " + feed + " is queued or under way; retry to get its report");
                }
                scheduler.sleep(POLL_MILLIS);
            }
        }
        requests.answered(request, upload);
        return recorder.answer(upload);
    }
}
