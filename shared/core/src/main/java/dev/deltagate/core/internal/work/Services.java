package dev.deltagate.core.internal.work;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.runtime.Scheduler;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** What an engine keeps from run to run. */
public record Services(Ledger ledger, Scheduler scheduler, ShardCache cache) {
    public ViewStates states(Feed feed) {
        return new ViewStates(ledger.documents(), scheduler, feed);
    }

    /** At least as many as the keyspace holds, and 0 if it holds none. */
    public long entries(Keyspace space) {
        long now = scheduler.now();
        return ledger.heads(space, Key.ALL_SHARDS).values().stream()
                .mapToLong(head -> head.entriesAt(now))
                .sum();
    }

    /** Makes a request of the ledger for each item, as many at a time as pays. */
    public <T> void inParallel(Collection<T> items, Consumer<T> request) {
        scheduler.map(List.copyOf(items), ledger.tuning().parallelism(), item -> {
            request.accept(item);
            return item;
        });
    }
}
