package dev.deltagate.core.scratch;

import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Takes every write and remembers none, for runs that go the whole way and must leave nothing behind. */
public class BlankLedger implements Ledger, Documents {
    @Override
    public Map<Integer, Head> heads(Keyspace space, Collection<Integer> shards) {
        return shards.stream().collect(Collectors.toMap(shard -> shard, shard -> Head.NONE));
    }

    @Override
    public Set<Integer> swap(Keyspace space, List<Swap> swaps) {
        return swaps.stream().map(Swap::shard).collect(Collectors.toSet());
    }

    @Override
    public Map<Key, Entry> get(Keyspace space, Collection<Key> keys) {
        return Map.of();
    }

    @Override
    public void scan(Keyspace space, int shard, BiConsumer<Key, Entry> visitor) {}

    @Override
    public Set<Integer> write(Keyspace space, List<Write> writes, Runnable beforeCall) {
        return Set.of();
    }

    @Override
    public Documents documents() {
        return this;
    }

    @Override
    public Tuning tuning() {
        return new Tuning(1, 100, 1 << 10, 2);
    }

    @Override
    public Optional<Document> get(Folder folder, String name) {
        return Optional.empty();
    }

    @Override
    public List<Document> list(Folder folder, Order order, int limit) {
        return List.of();
    }

    @Override
    public void put(Folder folder, Document document) {}

    @Override
    public boolean replace(Folder folder, Document document) {
        return true;
    }

    @Override
    public void delete(Folder folder, String name) {}
}
