package dev.deltagate.delivery.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a message says about itself, without its record.
 *
 * @param key null for a view without one
 */
public record MessageHeader(
        String id, String feed, String view, @Nullable Map<String, String> key) {
    private static final Pattern ID = Pattern.compile("[\\w-]{1,128}");

    /** Empty for anything that deltagate did not write. */
    static Optional<MessageHeader> of(byte[] message) {
        return Json.tryRead(MessageHeader.class, new String(message, UTF_8))
                .filter(it ->
                        it.id != null && it.feed != null && ID.matcher(it.id).matches() && Feed.isName(it.feed));
    }

    /** The key is a record's value, which stays out of logs. */
    @Override
    public String toString() {
        return "message " + id;
    }
}
