package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.sqs.PayloadPointer;
import dev.deltagate.core.Engine;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.run.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns one feed's dead letters into marks, so that its next run sends what those keys hold by then. For one use. */
public final class DeadLetters {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration HIDDEN = Duration.ofMinutes(15);

    /** Marking takes a lease on each shard, so it is done for many keys at once. */
    private static final int PER_MARK = 1_000;

    private final SqsConsumer queue;
    private final Engine engine;
    private final Feed feed;
    private final Map<Fate, Integer> fates = new EnumMap<>(Fate.class);
    private final Map<String, List<Key>> keysByView = new HashMap<>();
    private final Map<String, ReceivedMessage> unmarked = new LinkedHashMap<>();
    private final Map<String, ReceivedMessage> passedOver = new LinkedHashMap<>();

    public DeadLetters(SqsConsumer queue, Engine engine, Feed feed) {
        this.queue = queue;
        this.engine = engine;
        this.feed = feed;
    }

    /** What is done with a dead letter. All but the first kind stay in the queue. */
    public enum Fate {
        MARKED,
        OTHER_FEED,
        /** Its view has no key, so only the message itself holds the record. */
        KEYLESS,
        /** It is no message, or its view is gone or has another key now. */
        UNUSABLE
    }

    /** Removes a dead letter only once its mark is stored, so that it is safe to repeat. */
    public Map<Fate, Integer> markForResend() {
        try {
            boolean more = true;
            while (more) {
                more = false;
                for (ReceivedMessage letter : queue.receive(PATIENCE, HIDDEN)) {
                    more |= take(letter);
                }
                // A FIFO queue shows a group's later messages only once the earlier ones are gone.
                if (!unmarked.isEmpty() && (!more || unmarked.size() >= PER_MARK)) {
                    mark();
                    more = true;
                }
            }
        } finally {
            passedOver.putAll(unmarked);
            queue.hide(List.copyOf(passedOver.values()), Duration.ZERO);
        }
        return fates;
    }

    /** Returns whether the message is seen for the first time. Otherwise only its receipt is new. */
    private boolean take(ReceivedMessage letter) {
        if (passedOver.replace(letter.id(), letter) != null || unmarked.replace(letter.id(), letter) != null) {
            return false;
        }
        Fate fate = PayloadPointer.resolve(queue.aws(), letter.body())
                .flatMap(MessageHeader::of)
                .map(this::note)
                .orElse(Fate.UNUSABLE);
        fates.merge(fate, 1, Integer::sum);
        if (fate == Fate.MARKED) {
            unmarked.put(letter.id(), withoutBody(letter));
        } else {
            passedOver.put(letter.id(), withoutBody(letter));
        }
        return true;
    }

    private Fate note(MessageHeader header) {
        if (!header.feed().equals(feed.name())) {
            return Fate.OTHER_FEED;
        }
        Map<String, String> parts = header.key();
        if (parts == null || parts.isEmpty()) {
            return Fate.KEYLESS;
        }
        Optional<View> view = feed.views().stream()
                .filter(it -> it.name().equals(header.view()))
                .findFirst();
        if (view.isEmpty() || !Set.copyOf(view.get().key()).equals(parts.keySet()) || parts.containsValue(null)) {
            return Fate.UNUSABLE;
        }
        // Not through Keys: a message's key is normalised already, and a second pass can make it another key.
        Key key = Key.ofParts(view.get().key().stream().map(parts::get).toList());
        if (key.utf8().length == 0) {
            return Fate.UNUSABLE;
        }
        keysByView.computeIfAbsent(header.view(), name -> new ArrayList<>()).add(key);
        return Fate.MARKED;
    }

    private void mark() {
        keysByView.forEach((view, keys) -> engine.resend(feed, feed.view(view), keys, Resources.NO_DEADLINE));
        queue.delete(List.copyOf(unmarked.values()));
        keysByView.clear();
        unmarked.clear();
    }

    private static ReceivedMessage withoutBody(ReceivedMessage letter) {
        return new ReceivedMessage(letter.id(), letter.receipt(), "", Map.of());
    }
}
