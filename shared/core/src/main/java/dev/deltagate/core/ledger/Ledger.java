package dev.deltagate.core.ledger;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Durable heads and entries. Thread-safe. Reads are strongly consistent, and may return expired entries. A write is
 * durable when its call returns; a call that throws may have done any part of its work.
 */
public interface Ledger {
    /** The longest that one request may take, retries included. Leases leave this much room. */
    long CALL_MILLIS = 10_000;

    /** Returns a head for each shard asked for: {@link Head#NONE} if it was never written. */
    Map<Integer, Head> heads(Keyspace space, Collection<Integer> shards);

    /**
     * Replaces each head on condition of its {@code seq}, one independently of another.
     *
     * @return the shards known to be replaced. Another one was refused, perhaps because an earlier attempt at this
     *     very swap had landed: only reading the head tells.
     */
    Set<Integer> swap(Keyspace space, List<Swap> swaps);

    /** Returns the entries that exist. The keys are distinct, and of any shards. */
    Map<Key, Entry> get(Keyspace space, Collection<Key> keys);

    /** Visits each entry of a shard once, in any order, on the calling thread. */
    void scan(Keyspace space, int shard, BiConsumer<Key, Entry> visitor);

    /** The same, but it may pass over keys that start with none of the prefixes. No prefix starts with another. */
    default void scan(Keyspace space, int shard, Collection<String> prefixes, BiConsumer<Key, Entry> visitor) {
        scan(space, shard, visitor);
    }

    /**
     * Returns once every write is acknowledged. Not atomic. The keys are distinct, and of any shards.
     *
     * @param beforeCall run before each request, from any thread; it throws if the lease is lost
     * @return the shards for which some attempt had an unknown outcome, hidden retries included, and may still land
     */
    Set<Integer> write(Keyspace space, List<Write> writes, Runnable beforeCall);

    /** The small documents stored beside the entries. */
    Documents documents();

    Tuning tuning();

    /** Puts {@code head} in place of the one whose {@code seq} is {@code expected}; 0 expects none. */
    record Swap(int shard, long expected, Head head) {}

    /** Puts an entry, or deletes it if null. */
    record Write(Key key, @Nullable Entry entry) {}

    /**
     * What work costs here.
     *
     * @param scannedPerGet how many entries a scan reads for the cost of getting one
     * @param batchKeys the most keys to apply under one claim, across shards
     * @param doubtBytes the most bytes of keys that one head should hold
     * @param parallelism how many shards are worth scanning at once
     */
    record Tuning(int scannedPerGet, int batchKeys, int doubtBytes, int parallelism) {}
}
