package dev.deltagate.delivery.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.target.Operation;
import dev.deltagate.delivery.target.EnvelopeTarget;
import dev.deltagate.delivery.target.MappedTarget;
import dev.deltagate.delivery.target.Targets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds where a message goes: to the target in its feed file, or else to the one for feeds that name none. Thread-safe. */
public final class Destinations {
    /** A feed without a file is not looked for again for this long. */
    private static final long MISSING_MILLIS = 5_000;

    private final Feeds feeds;
    private final Targets targets;
    private final @Nullable EnvelopeTarget fallback;
    private final Scheduler scheduler;
    private final Map<String, Long> missingUntil = new ConcurrentHashMap<>();

    public Destinations(Feeds feeds, Targets targets, @Nullable EnvelopeTarget fallback, Scheduler scheduler) {
        this.feeds = feeds;
        this.targets = targets;
        this.fallback = fallback;
        this.scheduler = scheduler;
    }

    public @Nullable EnvelopeTarget fallback() {
        return fallback;
    }

    /** How many messages would fill a request to one of these messages' targets. */
    public int batchSize(List<ReceivedMessage> messages) {
        try {
            return messages.stream()
                    .flatMap(message -> MessageHeader.of(message.body().getBytes(UTF_8)).stream())
                    .flatMap(header -> find(header).stream())
                    .flatMap(own -> requireNonNull(own.view().target()).operations())
                    .mapToInt(Operation::mostRecords)
                    .max()
                    .orElse(1);
        } catch (DeltagateException e) {
            // Delivery meets it too, and names the message.
            return 1;
        }
    }

    /** The message's view, if that names a target. Throws if the feed file cannot be read, or no longer says. */
    Optional<FeedView> find(MessageHeader header) {
        Feed feed = feed(header.feed());
        if (feed == null || feed.views().stream().allMatch(view -> view.target() == null)) {
            return Optional.empty();
        }
        // It may have been meant for a target of its own, so no other gets it.
        View view = header.viewIn(feed)
                .orElseThrow(() -> DeltagateException.notFound(
                        "its view is no longer in the feed file; put it back until the queue is empty"));
        return view.target() == null ? Optional.empty() : Optional.of(new FeedView(feed, view));
    }

    MappedTarget targetOf(FeedView own) {
        return targets.of(own.view());
    }

    private @Nullable Feed feed(String name) {
        try {
            return scheduler.now() < missingUntil.getOrDefault(name, 0L) ? null : feeds.get(name);
        } catch (DeltagateException e) {
            if (e.kind() != DeltagateException.Kind.NOT_FOUND || fallback == null) {
                throw e;
            }
            missingUntil.put(name, scheduler.now() + MISSING_MILLIS);
            return null;
        }
    }

    /** A view that names a target. */
    record FeedView(Feed feed, View view) {}
}
