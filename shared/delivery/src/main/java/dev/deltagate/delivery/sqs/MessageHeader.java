package dev.deltagate.delivery.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Verdict;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a message says about itself, without its record.
 *
 * @param op null for a duplicate or a reject
 * @param key null for a view without one
 */
public record MessageHeader(
        int version,
        String id,
        String feed,
        String view,
        @Nullable String op,
        @Nullable Map<String, String> key,
        long sequence) {
    private static final Pattern ID = Pattern.compile("[\\w-]{1,128}");

    /** Empty for anything that deltagate did not write. */
    static Optional<MessageHeader> of(byte[] message) {
        return Json.tryRead(MessageHeader.class, new String(message, UTF_8))
                .filter(it ->
                        it.id != null && it.feed != null && ID.matcher(it.id).matches() && Feed.isName(it.feed));
    }

    /** Empty unless the message is a change. */
    Optional<Verdict> change() {
        return Stream.of(Verdict.values())
                .filter(verdict -> verdict.isChange() && verdict.toString().equals(op))
                .findFirst();
    }

    Optional<View> viewIn(Feed settings) {
        return settings.views().stream().filter(it -> it.name().equals(view)).findFirst();
    }

    /** The key in the ledger. Empty if the view has none, or another one by now. */
    Optional<Key> keyIn(View settings) {
        if (key == null
                || !settings.keyed()
                || !Set.copyOf(settings.key()).equals(key.keySet())
                || key.containsValue(null)) {
            return Optional.empty();
        }
        // Not through Keys: a message's key is normalised already, and a second pass can make it another key.
        return Optional.of(Key.ofParts(settings.key().stream().map(key::get).toList()))
                .filter(it -> it.utf8().length > 0);
    }

    /** The key is a record's value, which stays out of logs. */
    @Override
    public String toString() {
        return "message " + id;
    }
}
