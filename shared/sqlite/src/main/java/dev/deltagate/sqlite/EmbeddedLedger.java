package dev.deltagate.sqlite;

import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The ledger in a folder, with one SQLite file per feed. Heads and entries are written only under {@link #lock}.
 * Reading takes no lock and creates nothing. A process has one instance per folder.
 */
public final class EmbeddedLedger implements ManagedLedger, AutoCloseable {
    private static final Tuning TUNING =
            new Tuning(8, 100_000, 4 << 20, Math.min(4, Runtime.getRuntime().availableProcessors()));

    private final Path folder;
    private final Map<String, Store> stores = new ConcurrentHashMap<>();
    private final Documents documents =
            new EmbeddedDocuments(feed -> store(feed).database());

    private record Store(Database database, FeedLock lock) {}

    /** A hold on a feed. Close it once. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    public EmbeddedLedger(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    /** Loads the driver, which takes a good part of a small run. A failure shows again on first use. */
    public static void preload() {
        try (var sql = new SqlConnection("file::memory:")) {
            sql.query("SELECT ?", row -> row.getBytes(1), 1);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public Path file(String feed) {
        return folder.resolve(feed + ".db");
    }

    /** The database, SQLite's two files beside it, and the lock. */
    public List<Path> files(String feed) {
        return Stream.of(".db", ".db-wal", ".db-shm", ".lock")
                .map(end -> folder.resolve(feed + end))
                .toList();
    }

    /**
     * Keeps other processes from writing to the feed. Threads of this process share the lock.
     *
     * @param notices told who holds the lock, if there is a wait
     */
    public Lock lock(String feed, Duration patience, Consumer<String> notices) {
        Store store = store(feed);
        store.lock().acquire(patience, notices);
        // At rest a ledger is one whole file, which can be copied or replaced.
        return () -> store.lock().release(store.database()::disconnect);
    }

    @Override
    public Map<Integer, Head> heads(Keyspace space, Collection<Integer> shards) {
        Store store = store(space.feed());
        long tenure = store.lock().tenure();
        return store.database().read(none(shards), sql -> {
            Map<Integer, Head> heads = none(shards);
            for (int shard : shards) {
                CheckedTable.HEADS
                        .find(sql, space.id(), shard)
                        .ifPresent(
                                row -> heads.put(shard, asSeenFrom(tenure, Head.decode(row.bytes(4)), row.number(3))));
            }
            return heads;
        });
    }

    @Override
    public Set<Integer> swap(Keyspace space, List<Swap> swaps) {
        Store store = writable(space.feed());
        return store.database().write(sql -> {
            var replaced = new TreeSet<Integer>();
            for (Swap swap : swaps) {
                if (seq(sql, space, swap.shard()) == swap.expected()) {
                    Head head = swap.head();
                    CheckedTable.HEADS.put(
                            sql,
                            space.id(),
                            swap.shard(),
                            head.seq(),
                            store.lock().tenure(),
                            head.encode());
                    replaced.add(swap.shard());
                }
            }
            return replaced;
        });
    }

    @Override
    public Map<Key, Entry> get(Keyspace space, Collection<Key> keys) {
        var found = new HashMap<Key, Entry>();
        keys.stream()
                .collect(Collectors.groupingBy(Key::shard))
                .forEach((shard, some) -> found.putAll(shard(space, shard).get(some)));
        return found;
    }

    @Override
    public void scan(Keyspace space, int shard, BiConsumer<Key, Entry> visitor) {
        shard(space, shard).scan(visitor);
    }

    @Override
    public Set<Integer> write(Keyspace space, List<Write> writes, Runnable beforeCall) {
        if (writes.isEmpty()) {
            return Set.of();
        }
        Map<Integer, List<Write>> shards = writes.stream()
                .collect(Collectors.groupingBy(write -> write.key().shard()));
        beforeCall.run();
        return writable(space.feed()).database().write(sql -> {
            for (var some : shards.entrySet()) {
                shard(space, some.getKey()).patch(sql, EntryBlock.of(some.getValue()));
            }
            return Set.of();
        });
    }

    @Override
    public Documents documents() {
        return documents;
    }

    @Override
    public Tuning tuning() {
        return TUNING;
    }

    @Override
    public Inventory inventory(String feed) {
        return new FeedRows(store(feed).database(), feed).inventory();
    }

    /** The file stays, without rows, since other processes may have it open. */
    @Override
    public void erase(String feed) {
        new FeedRows(writable(feed).database(), feed).erase();
    }

    @Override
    public void scrub(String feed) {
        new FeedRows(writable(feed).database(), feed).scrub();
    }

    @Override
    public void close() {
        stores.values().forEach(store -> store.database().disconnect());
    }

    /** To the lock's holder, a lease from an earlier tenure is dead, whatever its deadline says. */
    private static Head asSeenFrom(long tenure, Head head, long writtenIn) {
        return head.leased() && tenure != 0 && tenure != writtenIn ? head.lapsed() : head;
    }

    private static long seq(SqlConnection sql, Keyspace space, int shard) throws SQLException {
        return CheckedTable.HEADS
                .find(sql, space.id(), shard)
                .map(row -> row.number(2))
                .orElse(0L);
    }

    private static Map<Integer, Head> none(Collection<Integer> shards) {
        var heads = new TreeMap<Integer, Head>();
        shards.forEach(shard -> heads.put(shard, Head.NONE));
        return heads;
    }

    private PackedShard shard(Keyspace space, int number) {
        return new PackedShard(store(space.feed()).database(), space.id(), number);
    }

    private Store writable(String feed) {
        Store store = store(feed);
        if (store.lock().tenure() == 0) {
            throw new IllegalStateException("feed " + feed + " is written without its lock");
        }
        return store;
    }

    private Store store(String feed) {
        return stores.computeIfAbsent(feed, name -> new Store(new Database(file(name)), new FeedLock(name, folder)));
    }
}
