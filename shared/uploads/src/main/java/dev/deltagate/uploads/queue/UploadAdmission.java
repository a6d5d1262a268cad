package dev.deltagate.uploads.queue;

import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Stream;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.StoredFormat;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.inbox.InboxKeys;
import dev.deltagate.uploads.inbox.Manifest;
import dev.deltagate.uploads.inbox.ObjectEvent;
import dev.deltagate.uploads.inbox.ObjectVersion;
import dev.deltagate.uploads.workflow.TaskRequest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Gives each new file its run id and its age, and puts it in line. */
public record UploadAdmission(Site site) {
    /** Longer than Lambda keeps an event. */
    private static final Duration KEYS_KEPT = Duration.ofDays(2);

    public Upload dropped(String feed, ObjectEvent drop) {
        return site.line().admit(feed, drop.identity(), () -> {
            String run = runOf(drop);
            String arrival = arrival(inSequence(feed, drop), drop.sequencer(), run);
            return Upload.of(feed, run, drop.object(), arrival, Mode.APPLY, false, site.now());
        });
    }

    public static String runOf(ObjectEvent drop) {
        return Run.id(drop.completed(), HexFormat.fromHexDigitsToLong(Digests.hex(drop.identity()), 0, 16));
    }

    /** A workflow's file is as old as its object, so that repeating an old execution cannot undo a newer file. */
    public Upload requested(TaskRequest request) {
        String feed = request.feed();
        Mode mode = request.mode(Mode.APPLY, Mode.DRY_RUN, Mode.BASELINE, Mode.FORCE);
        site.feeds().get(feed);
        S3Objects.Info info;
        try (S3Stream stream = site.objects()
                .open(permitted(request), request.text("versionId").orElse(null), null)) {
            info = stream.info();
        }
        ObjectVersion object = ObjectVersion.of(info);
        return site.line().admit(feed, identity(request, object, mode), () -> {
            long now = site.now();
            String run = Run.id(now, site.scheduler().random());
            // Objects have their time in whole seconds, so an event's is better, and the time of asking breaks ties.
            String arrival = site.line()
                    .first(feed, object.identity())
                    .map(dropped -> dropped.arrival() + "." + run)
                    .orElseGet(() -> arrival(info.modified().toEpochMilli(), ObjectEvent.padded(""), run));
            return Upload.of(feed, run, object, arrival, mode, true, now);
        });
    }

    /** Once a caller who named no run has heard how it ended, asking again starts another. */
    public void answered(TaskRequest request, Upload upload) {
        if (request.text("run").isEmpty()) {
            Mode asked = request.mode(Mode.values());
            site.line().forget(upload.feed(), identity(request, upload.object(), asked));
        }
    }

    private static String identity(TaskRequest request, ObjectVersion object, Mode mode) {
        return Json.write(
                List.of(object.identity(), mode.toString(), request.text("run").orElse("")));
    }

    /** The role can read all of the stack's buckets, but a feed must not. */
    private S3Uri permitted(TaskRequest request) {
        S3Uri uri = S3Uri.parse(request.required("uri"));
        boolean foreign = uri.bucket().equals(site.stack().inboxBucket())
                && !InboxKeys.feed(uri.key()).equals(Optional.of(request.feed()));
        if (foreign || uri.bucket().equals(site.stack().dataBucket()) || Manifest.climbs(uri.key())) {
            throw DeltagateException.request(uri + " is not feed " + request.feed() + "'s; name an object under s3://"
                    + site.stack().inboxBucket() + "/" + request.feed() + "/ or in a bucket of your own");
        }
        return uri;
    }

    /** The event's time, unless that contradicts the sequencer of the key's latest upload, which then breaks a tie. */
    private long inSequence(String feed, ObjectEvent drop) {
        var folder = new Folder(feed, "keys");
        String name = Digests.hex(drop.object().uri().toString());
        while (true) {
            Optional<Document> stored = site.documents().get(folder, name);
            Latest latest = stored.map(it -> Json.read(Latest.class, it.text()))
                    .orElse(new Latest(StoredFormat.VERSION, "", 0));
            StoredFormat.check(latest.version());
            if (drop.sequencer().compareTo(latest.sequencer()) < 0) {
                return Math.min(drop.completed(), latest.time());
            }
            long time = Math.max(drop.completed(), latest.time());
            var next = new Document(
                    name,
                    stored.map(Document::revision).orElse(0L) + 1,
                    Json.write(new Latest(StoredFormat.VERSION, drop.sequencer(), time)),
                    site.now() / 1000 + KEYS_KEPT.toSeconds());
            if (site.documents().replace(folder, next)) {
                return time;
            }
        }
    }

    private static String arrival(long millis, String sequencer, String run) {
        return String.format(Locale.ROOT, "%015d.%s.%s", millis, sequencer, run);
    }

    /** The stored form of a key's latest upload. */
    public record Latest(int version, String sequencer, long time) {}
}
