package dev.deltagate.core.internal.work;

import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A warm function's copies of whole shards. Entries are written only under a lease, and every lease raises the head's
 * {@code seq}, so a copy is exact for as long as an unleased head stands still. Thread-safe, and bounded in bytes.
 *
 * <p>A shard is copied once the single reads since anyone else wrote to it have cost as much as a scan. So a lone page
 * never scans, and neither do functions that take turns writing.
 */
public final class ShardCache {
    private static final int BYTES_PER_ENTRY = 120;
    private static final int MOST_SHARDS = 8192;
    private static final long IDLE_MILLIS = 600_000;

    private final long budget;
    private final Map<Id, Shard> shards = new LinkedHashMap<>(16, 0.75f, true);
    private long used;

    public ShardCache(long budgetBytes) {
        this.budget = budgetBytes;
    }

    /** Notes reads about to be made, and returns how many have been made since another writer moved the head. */
    public synchronized long demand(Keyspace space, int shard, Head head, long keys, long now) {
        if (budget == 0 || head.leased()) {
            return keys;
        }
        var id = new Id(space, shard);
        Shard known = shards.get(id);
        if (known == null || known.seq != head.seq()) {
            known = new Shard();
            known.seq = head.seq();
            forget(shards.put(id, known));
        }
        known.usedAt = now;
        known.demand += keys;
        long total = known.demand;
        evictIdle(now);
        return hasRoom(head) ? total : keys;
    }

    public synchronized boolean holds(Keyspace space, int shard, Head head) {
        return copy(space, shard, head) != null;
    }

    /** Returns the entries that exist, or null if there is no copy for this head. */
    public synchronized @Nullable Map<Key, Entry> get(Keyspace space, int shard, Head head, Collection<Key> keys) {
        KeyTable copy = copy(space, shard, head);
        if (copy == null) {
            return null;
        }
        var found = new HashMap<Key, Entry>();
        for (Key key : keys) {
            int slot = key.slotIn(copy);
            Decoder value = slot < 0 ? null : copy.value(slot);
            if (value != null && value.tag() != 0) {
                found.put(key, Entry.decode(value));
            }
        }
        return found;
    }

    /** Returns a table to fill by {@link #put} during a scan and hand to {@link #keep}, if there is room for one. */
    public synchronized @Nullable KeyTable newCopy(Head head) {
        return hasRoom(head) && !head.leased() ? new KeyTable(head.entries() + head.entries() / 16) : null;
    }

    public synchronized void keep(Keyspace space, int shard, Head head, KeyTable copy) {
        Shard known = shards.get(new Id(space, shard));
        if (known != null && known.seq == head.seq() && known.copy == null) {
            known.copy = copy;
            charge(known, copy.bytes());
        }
    }

    /** Follows this process's own batch, which took an unleased head from one {@code seq} to another. */
    public synchronized void advance(Keyspace space, int shard, long from, long to, List<Ledger.Write> writes) {
        Shard known = shards.get(new Id(space, shard));
        if (known == null || known.seq != from) {
            return;
        }
        known.seq = to;
        KeyTable copy = known.copy;
        if (copy != null) {
            long before = copy.bytes();
            writes.forEach(write -> put(copy, write.key(), write.entry()));
            charge(known, copy.bytes() - before);
        }
    }

    /** The memory that the copies take. */
    public synchronized long bytes() {
        return used;
    }

    /** A null entry marks the key as deleted. */
    public static void put(KeyTable copy, Key key, @Nullable Entry entry) {
        byte[] value = entry == null ? new byte[0] : entry.encode();
        var record = new Encoder().sized(key.utf8()).number(value.length + 1L);
        record.tag(entry == null ? 0 : 1).raw(value);
        int slot = copy.addIfAbsent(new Decoder(record.array()));
        if (slot >= 0) {
            copy.replace(slot, new Decoder(record.array()));
        }
    }

    /** Whether a copy that is being filled has outgrown all hope of being kept. */
    public boolean outgrown(KeyTable copy) {
        return copy.bytes() > budget / 8;
    }

    private @Nullable KeyTable copy(Keyspace space, int shard, Head head) {
        Shard known = shards.get(new Id(space, shard));
        return known != null && known.seq == head.seq() && !head.leased() ? known.copy : null;
    }

    private boolean hasRoom(Head head) {
        long needed = head.entries() * BYTES_PER_ENTRY;
        return used + needed < budget && needed < budget / 8;
    }

    private void charge(Shard shard, long bytes) {
        used += bytes;
        if (used > budget) {
            forget(shard);
        }
    }

    /** Pages visit shards in a cycle, so making room by plain LRU would scan again and again. */
    private void evictIdle(long now) {
        for (var oldest = shards.values().iterator(); oldest.hasNext(); ) {
            Shard shard = oldest.next();
            if (shards.size() <= MOST_SHARDS && now - shard.usedAt < IDLE_MILLIS) {
                return;
            }
            forget(shard);
            oldest.remove();
        }
    }

    private void forget(@Nullable Shard shard) {
        if (shard != null && shard.copy != null) {
            used -= shard.copy.bytes();
            shard.copy = null;
            shard.demand = 0;
        }
    }

    private record Id(Keyspace space, int shard) {}

    private static final class Shard {
        long seq;
        long demand;
        long usedAt;
        private @Nullable KeyTable copy;
    }
}
