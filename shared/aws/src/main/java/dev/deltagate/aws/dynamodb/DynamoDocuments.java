package dev.deltagate.aws.dynamodb;

import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.runtime.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Documents in the ledger's table, a folder to a partition. DynamoDB removes expired items days late. */
record DynamoDocuments(DynamoTable table, Scheduler scheduler) implements Documents {
    /** Keeps a short listing from reading, and paying for, a whole megabyte. */
    private static final int SMALLEST_PAGE = 10;

    @Override
    public Optional<Document> get(Folder folder, String name) {
        return table.get(List.of(DynamoItems.address(folder, name))).stream()
                .map(DynamoItems::document)
                .filter(this::live)
                .findFirst();
    }

    @Override
    public List<Document> list(Folder folder, Order order, int limit) {
        var found = new ArrayList<Document>();
        table.query(
                DynamoItems.partition(folder),
                "",
                query -> query.scanIndexForward(order == Order.ASCENDING).limit(Math.max(limit, SMALLEST_PAGE)),
                item -> {
                    Document document = DynamoItems.document(item);
                    if (live(document) && found.size() < limit) {
                        found.add(document);
                    }
                    return found.size() < limit;
                });
        return found;
    }

    @Override
    public void put(Folder folder, Document document) {
        table.put(DynamoItems.of(folder, document), put -> {});
    }

    @Override
    public boolean replace(Folder folder, Document document) {
        AttributeValue now = DynamoItems.number(scheduler.now() / 1000);
        boolean stored = table.put(DynamoItems.of(folder, document), put -> {
            put.expressionAttributeNames(Map.of("#revision", DynamoItems.REVISION, "#ttl", DynamoItems.TTL));
            if (document.revision() == 1) {
                put.conditionExpression("attribute_not_exists(#revision) OR #ttl <= :now")
                        .expressionAttributeValues(Map.of(":now", now));
            } else {
                put.conditionExpression("#revision = :before AND (attribute_not_exists(#ttl) OR #ttl > :now)")
                        .expressionAttributeValues(
                                Map.of(":now", now, ":before", DynamoItems.number(document.revision() - 1)));
            }
        });
        // After a lost answer, the SDK's retry fails its condition against its own write.
        return stored || get(folder, document.name()).equals(Optional.of(document));
    }

    @Override
    public void delete(Folder folder, String name) {
        table.delete(DynamoItems.address(folder, name));
    }

    private boolean live(Document document) {
        return document.expires() == 0 || document.expires() > scheduler.now() / 1000;
    }
}
