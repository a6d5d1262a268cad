package dev.deltagate.delivery.target;

import dev.deltagate.delivery.target.http.TargetRequest;
import dev.deltagate.delivery.target.http.TargetResponse;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What a target's requests look like, and what its answers mean. The {@link Sender} does the rest. Thread-safe.
 *
 * @param <T> a change in the form that this protocol sends
 */
interface Protocol<T> {
    /** Cuts the changes into batches that fit a request each, and settles those that need no request or can have none. */
    List<List<T>> batches(List<T> changes, BiConsumer<T, Outcome> settle);

    /**
     * Makes one try at a batch, and settles the changes that the answer speaks of one by one.
     *
     * @param exchange sends a request within the rate, and throws if no answer comes
     * @return what holds for the batch's other changes
     */
    Outcome send(List<T> batch, Function<TargetRequest, TargetResponse> exchange, BiConsumer<T, Outcome> settle);

    /** Whether a record at which the target keeps failing, while it takes others, counts as refused. */
    boolean refusesPoison();
}
