package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.sqs.PayloadPointer;
import dev.deltagate.core.Engine;
import dev.deltagate.core.feed.Feed;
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
import java.util.function.Consumer;

/** Turns one feed's dead letters into marks, so that its next run sends what those keys hold by then. For one use. */
public final class DeadLetters {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration HIDDEN = Duration.ofMinutes(15);

    /** Marking takes a lease on each shard, so it is done for many keys at once. */
    private static final int PER_MARK = 1_000;

    private final SqsConsumer queue;
    private final Engine engine;
    private final Feed feed;
    private final Consumer<Listed> listing;
    private final Map<Fate, Integer> fates = new EnumMap<>(Fate.class);
    private final Map<String, List<Key>> keysByView = new HashMap<>();
    private final Map<String, ReceivedMessage> unmarked = new LinkedHashMap<>();
    private final Map<String, ReceivedMessage> passedOver = new LinkedHashMap<>();

    /** The {@code listing} hears of each dead letter that is to be marked. */
    public DeadLetters(SqsConsumer queue, Engine engine, Feed feed, Consumer<Listed> listing) {
        this.listing = listing;
        this.queue = queue;
        this.engine = engine;
        this.feed = feed;
    }

    /** The key is as on the command line. It and the reason are for the user, and never for a log. */
    public record Listed(String view, String key, String reason) {}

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
                .map(header -> note(header, letter.attributes().getOrDefault(SqsConsumer.REASON, "")))
                .orElse(Fate.UNUSABLE);
        fates.merge(fate, 1, Integer::sum);
        if (fate == Fate.MARKED) {
            unmarked.put(letter.id(), withoutBody(letter));
        } else {
            passedOver.put(letter.id(), withoutBody(letter));
        }
        return true;
    }

    private Fate note(MessageHeader header, String reason) {
        if (!header.feed().equals(feed.name())) {
            return Fate.OTHER_FEED;
        }
        if (header.key() == null || header.key().isEmpty()) {
            return Fate.KEYLESS;
        }
        Optional<Key> key = header.viewIn(feed).flatMap(header::keyIn);
        if (key.isEmpty()) {
            return Fate.UNUSABLE;
        }
        keysByView.computeIfAbsent(header.view(), name -> new ArrayList<>()).add(key.get());
        listing.accept(new Listed(header.view(), key.get().text(), reason));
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
