package dev.deltagate.uploads.queue;

import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.SharedDocument;
import dev.deltagate.core.ledger.SharedDocument.Place;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.uploads.inbox.ObjectEvent;
import dev.deltagate.uploads.inbox.ObjectVersion;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives each new file its run id and its age, and puts it in its feed's queue. */
public record UploadAdmission(UploadQueue queue) {
    /** Longer than Lambda keeps an event. */
    private static final Duration KEYS_KEPT = Duration.ofDays(2);

    public Upload dropped(String feed, ObjectEvent created) {
        return queue.admit(feed, created.identity(), () -> {
            String arrival = arrival(inSequence(feed, created), created.sequencer(), created.run());
            long now = queue.scheduler().now();
            return Upload.of(feed, created.run(), created.object(), arrival, Mode.APPLY, false, now);
        });
    }

    /** A workflow's file is as old as its object, so that repeating an old execution cannot undo a newer file. */
    public Upload requested(String feed, String identity, S3Objects.Info info, Mode mode, @Nullable Long rows) {
        ObjectVersion object = ObjectVersion.of(info);
        return queue.admit(feed, identity, () -> {
            long now = queue.scheduler().now();
            String run = Run.id(now, queue.scheduler().random());
            // Objects have their time in whole seconds, so an event's is better, and the time of asking breaks ties.
            String arrival = queue.first(feed, object.identity())
                    .map(dropped -> dropped.arrival() + "." + run)
                    .orElseGet(() -> arrival(info.modified().toEpochMilli(), ObjectEvent.padded(""), run));
            return Upload.of(feed, run, object, arrival, mode, true, now).expecting(rows);
        });
    }

    /** The event's time, unless that contradicts the sequencer of the key's latest upload, which then breaks a tie. */
    private long inSequence(String feed, ObjectEvent created) {
        var place = new Place(
                new Documents.Folder(feed, "keys"),
                Digests.sha256(created.object().uri().toString()),
                queue.after(KEYS_KEPT));
        var document = SharedDocument.of(
                queue.documents(), queue.scheduler(), place, StoredFormat.UPLOAD_ORDER, new Latest("", 0));
        Latest latest = document.update(before -> created.sequencer().compareTo(before.sequencer()) < 0
                ? before
                : new Latest(created.sequencer(), Math.max(created.completed(), before.time())));
        return latest.sequencer().equals(created.sequencer())
                ? latest.time()
                : Math.min(created.completed(), latest.time());
    }

    private static String arrival(long millis, String sequencer, String run) {
        return String.format(Locale.ROOT, "%015d.%s.%s", millis, sequencer, run);
    }

    /** The stored form of a key's latest upload. */
    public record Latest(String sequencer, long time) {}
}
