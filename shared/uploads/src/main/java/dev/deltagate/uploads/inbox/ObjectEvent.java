package dev.deltagate.uploads.inbox;

import static dev.deltagate.core.base.DeltagateException.needed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.run.Run;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An S3 event's news of one object.
 *
 * @param completed when the upload completed, in epoch milliseconds
 * @param sequencer orders the events of one key, as text
 */
public record ObjectEvent(ObjectVersion object, long completed, String sequencer) {
    private static final int SEQUENCER_DIGITS = 40;

    /** The new objects among an event's {@code Records}. */
    public static List<ObjectEvent> in(List<Notice> records) {
        return records.stream()
                .filter(notice -> needed(notice.eventName(), "eventName").startsWith("ObjectCreated:"))
                .map(ObjectEvent::of)
                .toList();
    }

    public static String padded(String hex) {
        return "0".repeat(Math.max(0, SEQUENCER_DIGITS - hex.length())) + hex.toUpperCase(Locale.ROOT);
    }

    /** The same for a repeated event. Without versions, only the sequencer tells two uploads of one content apart. */
    public String identity() {
        return object.identity() + (object.versionId() == null ? sequencer : "");
    }

    /** The id of the run that it starts. */
    public String run() {
        return Run.id(completed, HexFormat.fromHexDigitsToLong(Digests.sha256(identity()), 0, 16));
    }

    private static ObjectEvent of(Notice notice) {
        Subject s3 = needed(notice.s3(), "s3");
        Created object = needed(s3.object(), "s3.object");
        String bucket = needed(needed(s3.bucket(), "s3.bucket").name(), "s3.bucket.name");
        try {
            String key = URLDecoder.decode(needed(object.key(), "key"), UTF_8);
            return new ObjectEvent(
                    new ObjectVersion(bucket, key, object.versionId(), needed(object.eTag(), "eTag"), object.size()),
                    Instant.parse(needed(notice.eventTime(), "eventTime")).toEpochMilli(),
                    padded(requireNonNullElse(object.sequencer(), "")));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw DeltagateException.request("the S3 event's key is not form-encoded, or its eventTime is no time");
        }
    }

    /** One of the {@code Records}, as S3 writes it. */
    public record Notice(
            @Nullable String eventName,
            @Nullable String eventTime,
            @Nullable Subject s3) {}

    public record Subject(@Nullable Bucket bucket, @Nullable Created object) {}

    public record Bucket(@Nullable String name) {}

    public record Created(
            @Nullable String key,
            @Nullable String versionId,
            @Nullable String eTag,
            long size,
            @Nullable String sequencer) {}
}
