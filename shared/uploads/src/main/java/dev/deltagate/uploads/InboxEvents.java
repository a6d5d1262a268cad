package dev.deltagate.uploads;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.uploads.inbox.InboxKeys;
import dev.deltagate.uploads.inbox.ObjectEvent;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadAdmission;
import dev.deltagate.uploads.queue.Waker;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.QueueWorker;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers the file function's events: uploads, wake-ups and the scheduled sweep. Thread-safe. */
public final class InboxEvents {
    private final Site site;
    private final QueueWorker drain;

    public InboxEvents(Site site) {
        this.site = site;
        this.drain = new QueueWorker(site);
    }

    /**
     * Throws only if an upload could not be recorded. From then on the line keeps it, so neither waiting nor a failed
     * run dead-letters its event.
     */
    public void handle(String json, long deadline) {
        Map<String, Object> event = Json.readMap(json);
        if (event.get("Records") instanceof List<?> records) {
            List<String> feeds = ObjectEvent.in(records).stream()
                    .flatMap(drop -> admit(drop).stream())
                    .distinct()
                    .toList();
            feeds.forEach(feed -> drain(feed, deadline));
        } else if (event.get(Waker.WAKE) instanceof String feed && Feed.isName(feed)) {
            drain(feed, deadline);
        } else if (event.containsKey("sweep") || "Scheduled Event".equals(event.get("detail-type"))) {
            site.line().feeds().forEach(feed -> sweep(feed, deadline));
        } else if (!"s3:TestEvent".equals(event.get("Event"))) {
            throw DeltagateException.request("the event is no S3 notification, wake-up or sweep");
        }
    }

    /** Returns the feed, if the object now waits in its line. */
    private Optional<String> admit(ObjectEvent drop) {
        if (!InboxKeys.runs(drop.object())) {
            site.watcher().note(drop.object().uri() + " starts no run: it is a part, a marker or a temporary file");
            return Optional.empty();
        }
        Optional<String> feed = InboxKeys.feed(drop.object().key());
        if (feed.isEmpty()) {
            new AttemptRecorder(site).unrouted(drop);
        }
        return feed.map(name -> new UploadAdmission(site).dropped(name, drop))
                .filter(Upload::waiting)
                .map(Upload::feed);
    }

    /** Each feed gets an invocation of its own, so that one long run does not keep the others waiting. */
    private void sweep(String feed, long deadline) {
        surviving(feed, () -> {
            int waiting = site.line().length(feed);
            site.watcher().waiting(feed, waiting);
            if (waiting > 0) {
                site.line().keepSwept(feed);
                if (FeedLease.isFree(site, feed) && !drain.passOn(feed)) {
                    drain(feed, deadline);
                }
            }
        });
    }

    private void drain(String feed, long deadline) {
        if (site.now() < deadline) {
            surviving(feed, () -> drain.run(feed, deadline, upload -> false));
        }
    }

    private void surviving(String feed, Runnable work) {
        try {
            work.run();
        } catch (DeltagateException e) {
            site.watcher().stalled(feed, e);
        }
    }
}
