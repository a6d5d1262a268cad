package dev.deltagate.core.ledger;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;

/** A ledger for tests. Its results come in a fixed order, and it runs no callback while it holds its lock. */
public final class MemoryLedger implements Ledger {
    public static final Tuning TUNING = new Tuning(60, 1_000, 64 << 10, 1);

    private final Map<Shard, Head> heads = new HashMap<>();
    private final Map<Shard, Map<Key, Entry>> entries = new HashMap<>();
    private final Tuning tuning;
    private final Documents documents;

    private record Shard(Keyspace scope, int number) {}

    public MemoryLedger() {
        this(TUNING);
    }

    public MemoryLedger(Tuning tuning) {
        this(tuning, System::currentTimeMillis);
    }

    /** The clock gives epoch milliseconds, and decides when documents expire. */
    public MemoryLedger(Tuning tuning, LongSupplier clock) {
        this.tuning = tuning;
        this.documents = new MemoryDocuments(clock);
    }

    @Override
    public synchronized Map<Integer, Head> heads(Keyspace scope, Collection<Integer> shards) {
        var found = new TreeMap<Integer, Head>();
        shards.forEach(shard -> found.put(shard, head(scope, shard)));
        return found;
    }

    @Override
    public synchronized Set<Integer> swap(Keyspace scope, List<Swap> swaps) {
        var replaced = new TreeSet<Integer>();
        for (Swap swap : swaps) {
            if (head(scope, swap.shard()).seq() == swap.expected()) {
                heads.put(new Shard(scope, swap.shard()), swap.head());
                replaced.add(swap.shard());
            }
        }
        return replaced;
    }

    @Override
    public synchronized Map<Key, Entry> get(Keyspace scope, Collection<Key> keys) {
        var found = new LinkedHashMap<Key, Entry>();
        for (Key key : keys) {
            Entry entry = shard(scope, key.shard()).get(key);
            if (entry != null) {
                found.put(key, entry);
            }
        }
        return found;
    }

    @Override
    public void scan(Keyspace scope, int shard, BiConsumer<Key, Entry> visitor) {
        Map<Key, Entry> copy;
        synchronized (this) {
            copy = new LinkedHashMap<>(shard(scope, shard));
        }
        copy.forEach(visitor);
    }

    @Override
    public Set<Integer> write(Keyspace scope, List<Write> writes, Runnable beforeCall) {
        if (!writes.isEmpty()) {
            beforeCall.run();
        }
        synchronized (this) {
            for (Write write : writes) {
                shard(scope, write.key().shard()).compute(write.key(), (key, old) -> write.entry());
            }
        }
        return Set.of();
    }

    @Override
    public Documents documents() {
        return documents;
    }

    @Override
    public Tuning tuning() {
        return tuning;
    }

    private Head head(Keyspace scope, int shard) {
        return heads.getOrDefault(new Shard(scope, shard), Head.NONE);
    }

    private Map<Key, Entry> shard(Keyspace scope, int shard) {
        return entries.computeIfAbsent(new Shard(scope, shard), absent -> new TreeMap<>());
    }
}
