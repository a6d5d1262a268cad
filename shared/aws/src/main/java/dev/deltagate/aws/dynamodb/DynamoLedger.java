package dev.deltagate.aws.dynamodb;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.base.Slices;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** The ledger in a DynamoDB table with the string keys {@code pk} and {@code sk}. {@link DynamoItems} has the layout. */
public final class DynamoLedger implements ManagedLedger {
    private static final Tuning TUNING = new Tuning(60, 10_000, 32 << 10, 16);

    private final DynamoTable table;
    private final Documents documents;

    /** Makes no request. */
    public DynamoLedger(AwsClients aws, String tableName) {
        this.table = new DynamoTable(aws, tableName);
        this.documents = new DynamoDocuments(table, aws.scheduler());
    }

    @Override
    public Map<Integer, Head> heads(Keyspace space, Collection<Integer> shards) {
        var heads = new HashMap<Integer, Head>();
        shards.forEach(shard -> heads.put(shard, Head.NONE));
        var addresses = heads.keySet().stream()
                .map(shard -> DynamoItems.headAddress(space, shard))
                .toList();
        table.get(addresses).forEach(item -> heads.put(DynamoItems.shard(item), DynamoItems.head(item)));
        return heads;
    }

    @Override
    public Set<Integer> swap(Keyspace space, List<Swap> swaps) {
        return Set.copyOf(table.inBatches(
                swaps, 1, one -> swap(space, one.get(0)) ? List.of(one.get(0).shard()) : List.<Integer>of()));
    }

    @Override
    public Map<Key, Entry> get(Keyspace space, Collection<Key> keys) {
        var entries = new HashMap<Key, Entry>();
        table.get(keys.stream().map(key -> DynamoItems.address(space, key)).toList())
                .forEach(item -> entries.put(DynamoItems.key(item), DynamoItems.entry(item)));
        return entries;
    }

    @Override
    public void scan(Keyspace space, int shard, BiConsumer<Key, Entry> visitor) {
        scan(space, shard, List.of(""), visitor);
    }

    @Override
    public void scan(Keyspace space, int shard, Collection<String> prefixes, BiConsumer<Key, Entry> visitor) {
        for (String prefix : DynamoItems.sortKeyPrefixes(prefixes)) {
            table.query(DynamoItems.partition(space, shard), prefix, query -> {}, item -> {
                visitor.accept(DynamoItems.key(item), DynamoItems.entry(item));
                return true;
            });
        }
    }

    @Override
    public Set<Integer> write(Keyspace space, List<Write> writes, Runnable beforeCall) {
        // With few shards to a request, an unknown outcome leaves few leases to lapse.
        var byShard = new ArrayList<>(writes);
        byShard.sort(Comparator.comparingInt(write -> write.key().shard()));
        return Set.copyOf(table.inBatches(byShard, DynamoTable.WRITE_BATCH, batch -> {
            var requests = batch.stream().map(write -> request(space, write)).toList();
            return table.writeBatch(requests, beforeCall).anyUnknown()
                    ? batch.stream().map(write -> write.key().shard()).toList()
                    : List.<Integer>of();
        }));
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
        Set<Keyspace> keyspaces = ConcurrentHashMap.newKeySet();
        Set<Address> addresses = ConcurrentHashMap.newKeySet();
        table.scan(
                DynamoItems.headsAndDocumentsOf(feed),
                page -> page.forEach(item -> {
                    DynamoItems.keyspaceOfHead(item)
                            .ifPresentOrElse(
                                    keyspaces::add, () -> addresses.add(DynamoItems.addressOfDocument(feed, item)));
                }));
        return new Inventory(keyspaces, addresses);
    }

    @Override
    public void erase(String feed) {
        table.scan(List.of(DynamoItems.entriesOf(feed)), this::delete);
        table.scan(DynamoItems.headsAndDocumentsOf(feed), this::delete);
    }

    /** DynamoDB keeps no copies, other than the backups that the table's owner asked for. */
    @Override
    public void scrub(String feed) {}

    private void delete(List<Map<String, AttributeValue>> addresses) {
        for (var batch : Slices.of(addresses, DynamoTable.WRITE_BATCH)) {
            table.writeBatch(
                    batch.stream()
                            .map(address -> WriteRequest.builder()
                                    .deleteRequest(delete -> delete.key(address))
                                    .build())
                            .toList(),
                    () -> {});
        }
    }

    private boolean swap(Keyspace space, Swap swap) {
        return table.put(DynamoItems.of(space, swap.shard(), swap.head()), put -> {
            put.expressionAttributeNames(Map.of("#seq", DynamoItems.SEQ));
            if (swap.expected() == 0) {
                put.conditionExpression("attribute_not_exists(#seq)");
            } else {
                put.conditionExpression("#seq = :expected")
                        .expressionAttributeValues(Map.of(":expected", DynamoItems.number(swap.expected())));
            }
        });
    }

    private static WriteRequest request(Keyspace space, Write write) {
        Entry entry = write.entry();
        var request = WriteRequest.builder();
        return entry == null
                ? request.deleteRequest(delete -> delete.key(DynamoItems.address(space, write.key())))
                        .build()
                : request.putRequest(put -> put.item(DynamoItems.of(space, write.key(), entry)))
                        .build();
    }
}
