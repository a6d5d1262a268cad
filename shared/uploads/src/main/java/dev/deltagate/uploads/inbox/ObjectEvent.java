package dev.deltagate.uploads.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    public static List<ObjectEvent> in(List<?> records) {
        return records.stream()
                .filter(record -> text(record, "eventName").startsWith("ObjectCreated:"))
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

    private static ObjectEvent of(Object record) {
        Object object = member(record, "s3", "object");
        try {
            return new ObjectEvent(
                    new ObjectVersion(
                            text(record, "s3", "bucket", "name"),
                            URLDecoder.decode(text(object, "key"), UTF_8),
                            member(object, "versionId") instanceof String id && !id.isEmpty() ? id : null,
                            text(object, "eTag"),
                            member(object, "size") instanceof Number size ? size.longValue() : 0),
                    Instant.parse(text(record, "eventTime")).toEpochMilli(),
                    padded(member(object, "sequencer") instanceof String hex ? hex : ""));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw DeltagateException.request("the S3 event's key is not form-encoded, or its eventTime is no time");
        }
    }

    private static String text(@Nullable Object tree, String... path) {
        if (member(tree, path) instanceof String text) {
            return text;
        }
        throw DeltagateException.request("the S3 event lacks " + String.join(".", path));
    }

    private static @Nullable Object member(@Nullable Object tree, String... path) {
        Object found = tree;
        for (String name : path) {
            found = found instanceof Map<?, ?> members ? members.get(name) : null;
        }
        return found;
    }
}
