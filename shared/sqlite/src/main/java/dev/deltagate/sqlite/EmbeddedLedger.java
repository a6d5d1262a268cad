package dev.deltagate.sqlite;

import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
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
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The ledger in a folder, with one SQLite file per feed. Heads and entries are written only under {@link #lock}.
 * Reading takes no lock and creates nothing. A process has one instance per folder.
 */
public final class EmbeddedLedger implements Ledger, AutoCloseable {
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
    public Map<Integer, Head> heads(Keyspace scope, Collection<Integer> shards) {
        Store store = store(scope.feed());
        long tenure = store.lock().tenure();
        return store.database().read(none(shards), sql -> {
            Map<Integer, Head> heads = none(shards);
            for (int shard : shards) {
                sql.query(
                                "SELECT head, tenure FROM heads WHERE scope = ? AND shard = ?",
                                row -> asSeenFrom(tenure, Head.decode(row.getBytes(1)), row.getLong(2)),
                                scope.id(),
                                shard)
                        .forEach(head -> heads.put(shard, head));
            }
            return heads;
        });
    }

    @Override
    public Set<Integer> swap(Keyspace scope, List<Swap> swaps) {
        Store store = writable(scope);
        return store.database().write(sql -> {
            var replaced = new TreeSet<Integer>();
            for (Swap swap : swaps) {
                if (seq(sql, scope, swap.shard()) == swap.expected()) {
                    sql.update(
                            "INSERT OR REPLACE INTO heads VALUES (?, ?, ?, ?, ?)",
                            scope.id(),
                            swap.shard(),
                            swap.head().seq(),
                            store.lock().tenure(),
                            swap.head().encode());
                    replaced.add(swap.shard());
                }
            }
            return replaced;
        });
    }

    @Override
    public Map<Key, Entry> get(Keyspace scope, Collection<Key> keys) {
        var found = new HashMap<Key, Entry>();
        byShard(keys, key -> key)
                .forEach((shard, some) -> found.putAll(shard(scope, shard).get(some)));
        return found;
    }

    @Override
    public void scan(Keyspace scope, int shard, BiConsumer<Key, Entry> visitor) {
        shard(scope, shard).scan(visitor);
    }

    @Override
    public Set<Integer> write(Keyspace scope, List<Write> writes, Runnable beforeCall) {
        if (writes.isEmpty()) {
            return Set.of();
        }
        Map<Integer, List<Write>> shards = byShard(writes, Write::key);
        beforeCall.run();
        return writable(scope).database().write(sql -> {
            for (var some : shards.entrySet()) {
                shard(scope, some.getKey()).patch(sql, EntryBlock.of(some.getValue()));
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
    public void close() {
        stores.values().forEach(store -> store.database().disconnect());
    }

    /** To the lock's holder, a lease from an earlier tenure is dead, whatever its deadline says. */
    private static Head asSeenFrom(long tenure, Head head, long writtenIn) {
        return head.leased() && tenure != 0 && tenure != writtenIn ? head.lapsed() : head;
    }

    private static long seq(SqlConnection sql, Keyspace scope, int shard) throws SQLException {
        String query = "SELECT ifnull(max(seq), 0) FROM heads WHERE scope = ? AND shard = ?";
        return sql.query(query, row -> row.getLong(1), scope.id(), shard).get(0);
    }

    private static Map<Integer, Head> none(Collection<Integer> shards) {
        var heads = new TreeMap<Integer, Head>();
        shards.forEach(shard -> heads.put(shard, Head.NONE));
        return heads;
    }

    private static <T> Map<Integer, List<T>> byShard(Collection<T> items, Function<T, Key> key) {
        var groups = new HashMap<Integer, List<T>>();
        for (T item : items) {
            groups.computeIfAbsent(key.apply(item).shard(), shard -> new ArrayList<>())
                    .add(item);
        }
        return groups;
    }

    private PackedShard shard(Keyspace scope, int number) {
        return new PackedShard(store(scope.feed()).database(), scope.id(), number);
    }

    private Store writable(Keyspace scope) {
        Store store = store(scope.feed());
        if (store.lock().tenure() == 0) {
            throw new IllegalStateException("feed " + scope.feed() + " is written without its lock");
        }
        return store;
    }

    private Store store(String feed) {
        return stores.computeIfAbsent(feed, name -> new Store(new Database(file(name)), new FeedLock(name, folder)));
    }
}
