package dev.deltagate.core.simulation;

import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.MemoryLedger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A ledger whose every request goes through the current {@link Actor}. No call of several items is atomic. */
final class FaultyLedger implements Ledger {
    private final Timeline time;
    private final MemoryLedger stored;
    private final Map<Version, Head> versions = new HashMap<>();
    private final Map<Slot, Long> landed = new HashMap<>();
    private long issued;

    FaultyLedger(Timeline time, MemoryLedger stored) {
        this.time = time;
        this.stored = stored;
    }

    @Override
    public Map<Integer, Head> heads(Keyspace scope, Collection<Integer> shards) {
        return Host.actor().request(Fault.Call.HEADS, scope::view, () -> readHeads(scope, shards));
    }

    @Override
    public Set<Integer> swap(Keyspace scope, List<Swap> swaps) {
        var replaced = new TreeSet<Integer>();
        for (Swap swap : anyOrder(swaps)) {
            Fault.Call call = swap.head().claimed() == 0 ? Fault.Call.RELEASE : Fault.Call.CLAIM;
            Supplier<String> what = () -> scope.view() + " shard " + swap.shard() + " " + Traces.show(swap.head());
            if (Host.actor()
                    .request(
                            call, what, () -> !stored.swap(scope, List.of(swap)).isEmpty())) {
                replaced.add(swap.shard());
            }
        }
        return replaced;
    }

    @Override
    public Map<Key, Entry> get(Keyspace scope, Collection<Key> keys) {
        var found = new LinkedHashMap<Key, Entry>();
        for (Key key : keys) {
            found.putAll(Host.actor()
                    .request(Fault.Call.GET, () -> scope.view() + " " + key.text(), () -> read(scope, key)));
        }
        return found;
    }

    @Override
    public void scan(Keyspace scope, int shard, BiConsumer<Key, Entry> visitor) {
        var first = new TreeMap<Key, Entry>();
        stored.scan(scope, shard, first::put);
        // An empty shard is not worth a fault: a resend of all keys scans 64.
        if (first.isEmpty()) {
            return;
        }
        // Two pages, between which the shard may change.
        Key boundary = time.oneOf(List.copyOf(first.keySet()));
        first.headMap(boundary).forEach(visitor);
        Supplier<Map<Key, Entry>> rest = () -> {
            var second = new TreeMap<Key, Entry>();
            stored.scan(scope, shard, second::put);
            return second.tailMap(boundary);
        };
        Host.actor()
                .request(Fault.Call.SCAN, () -> scope.view() + " shard " + shard + " from " + boundary.text(), rest)
                .forEach(visitor);
    }

    @Override
    public Set<Integer> write(Keyspace scope, List<Write> writes, Runnable beforeCall) {
        var unknown = new TreeSet<Integer>();
        for (Write write : anyOrder(writes)) {
            Supplier<String> what = () -> scope.view() + " " + write.key().text() + " " + Traces.show(write.entry());
            long number = ++issued;
            var answer = Host.actor().request(Fault.Call.WRITE, what, beforeCall, () -> land(scope, write, number));
            if (answer.outcome() == Actor.Outcome.RETRIED) {
                unknown.add(write.key().shard());
            }
        }
        return unknown;
    }

    @Override
    public Documents documents() {
        return new FaultyDocuments(stored.documents());
    }

    @Override
    public Tuning tuning() {
        return stored.tuning();
    }

    /** Plans, caches and takeovers all take a {@code seq} that stands still to mean that nothing has happened. */
    private Map<Integer, Head> readHeads(Keyspace scope, Collection<Integer> shards) {
        Map<Integer, Head> heads = stored.heads(scope, shards);
        heads.forEach((shard, head) -> {
            Head earlier = head.seq() == 0 ? null : versions.putIfAbsent(new Version(scope, shard, head.seq()), head);
            time.require(
                    earlier == null || earlier.equals(head),
                    () -> "readers saw two heads under one seq: " + Traces.show(earlier) + ", then "
                            + Traces.show(head));
        });
        return heads;
    }

    /** A write that was overtaken loses a change only if the source then returns to it, which few schedules do. */
    private boolean land(Keyspace scope, Write write, long number) {
        long latest = landed.merge(new Slot(scope, write.key()), number, Math::max);
        time.require(latest == number, () -> "a write to " + write.key().text() + " landed after the next writer's");
        return stored.write(scope, List.of(write), () -> {}).isEmpty();
    }

    /** The table removes an expired entry when it pleases. */
    private Map<Key, Entry> read(Keyspace scope, Key key) {
        Map<Key, Entry> found = stored.get(scope, List.of(key));
        if (found.containsKey(key) && found.get(key).expiredAt(time.now()) && time.chance(50)) {
            stored.write(scope, List.of(new Write(key, null)), () -> {});
            return Map.of();
        }
        return found;
    }

    private <T> List<T> anyOrder(List<T> items) {
        var rotated = new ArrayList<>(items);
        Collections.rotate(rotated, time.random.nextInt(6));
        return rotated;
    }

    private record Slot(Keyspace scope, Key key) {}

    private record Version(Keyspace scope, int shard, long seq) {}

    private record FaultyDocuments(Documents stored) implements Documents {
        @Override
        public Optional<Document> get(Folder folder, String name) {
            return request("get", folder, name, () -> stored.get(folder, name));
        }

        @Override
        public List<Document> list(Folder folder, Order order, int limit) {
            return request("list", folder, "", () -> stored.list(folder, order, limit));
        }

        @Override
        public void put(Folder folder, Document document) {
            request("put", folder, document.name(), () -> {
                stored.put(folder, document);
                return true;
            });
        }

        @Override
        public boolean replace(Folder folder, Document document) {
            return request("replace", folder, document.name(), () -> stored.replace(folder, document));
        }

        @Override
        public void delete(Folder folder, String name) {
            request("delete", folder, name, () -> {
                stored.delete(folder, name);
                return true;
            });
        }

        private static <T> T request(String verb, Folder folder, String name, Supplier<T> effect) {
            return Host.actor().request(Fault.Call.DOCUMENT, () -> verb + " " + folder.kind() + "/" + name, effect);
        }
    }
}
