package dev.deltagate.uploads;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.uploads.inbox.InboxKeys;
import dev.deltagate.uploads.inbox.ObjectEvent;
import dev.deltagate.uploads.queue.FeedLeases;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadAdmission;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.QueueWorker;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers the file function's events: uploads, wake-ups and the scheduled sweep. Thread-safe. */
public record InboxEvents(
        UploadQueue queue, FeedLeases leases, QueueWorker worker, AttemptRecorder recorder, UploadObserver observer) {
    /**
     * Throws only if an upload could not be recorded. From then on the queue keeps it, so neither waiting nor a failed
     * run dead-letters its event.
     */
    public void handle(String json, long deadline) {
        Event event = Json.tryRead(Event.class, json).orElseThrow(InboxEvents::unknown);
        if (event.Records() != null) {
            List<String> feeds = ObjectEvent.in(event.Records()).stream()
                    .flatMap(created -> admit(created).stream())
                    .distinct()
                    .toList();
            feeds.forEach(feed -> work(feed, deadline));
        } else if (event.wake() != null && Feed.isName(event.wake())) {
            work(event.wake(), deadline);
        } else if (event.sweep() != null || "aws.events".equals(event.source())) {
            queue.feeds().forEach(feed -> sweep(feed, deadline));
        } else if (!"s3:TestEvent".equals(event.Event())) {
            throw unknown();
        }
    }

    /** Returns the feed, if the object now waits in its queue. */
    private Optional<String> admit(ObjectEvent created) {
        if (!InboxKeys.runs(created.object())) {
            observer.note(created.object().uri() + " starts no run: it is a part, a marker or a temporary file");
            return Optional.empty();
        }
        Optional<String> feed = InboxKeys.feed(created.object().key());
        if (feed.isEmpty()) {
            recorder.unrouted(created);
        }
        return feed.map(name -> new UploadAdmission(queue).dropped(name, created))
                .filter(Upload::waiting)
                .map(Upload::feed);
    }

    /** Each feed gets an invocation of its own, so that one long run does not keep the others waiting. */
    private void sweep(String feed, long deadline) {
        surviving(feed, () -> {
            int waiting = queue.length(feed);
            observer.waiting(feed, waiting);
            if (waiting > 0) {
                queue.keepSwept(feed);
                if (leases.isFree(feed) && !worker.passOn(feed)) {
                    work(feed, deadline);
                }
            }
        });
    }

    private void work(String feed, long deadline) {
        if (queue.scheduler().now() < deadline) {
            surviving(feed, () -> worker.run(feed, deadline, upload -> false));
        }
    }

    private void surviving(String feed, Runnable work) {
        try {
            work.run();
        } catch (DeltagateException e) {
            observer.stalled(feed, e);
        }
    }

    private static DeltagateException unknown() {
        return DeltagateException.request("the event is no S3 notification, wake-up or sweep");
    }

    /** The members that tell the kinds of event apart, spelt as their senders spell them. */
    public record Event(
            @Nullable List<ObjectEvent.Notice> Records,
            @Nullable String Event,
            @Nullable String wake,
            @Nullable Object sweep,
            @Nullable String source) {}
}
