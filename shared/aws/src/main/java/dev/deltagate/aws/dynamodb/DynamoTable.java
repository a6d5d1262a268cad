package dev.deltagate.aws.dynamodb;

import static software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity.TOTAL;

import dev.deltagate.aws.client.Attempts;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.AwsRetry;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Slices;
import dev.deltagate.core.runtime.Scheduler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** DynamoDB's operations on one table, carried through to their end. Every read is strongly consistent. */
final class DynamoTable {
    static final int WRITE_BATCH = 25;
    private static final int GET_BATCH = 100;
    private static final int SCAN_SEGMENTS = 8;

    private final AwsClients aws;
    private final Scheduler scheduler;
    private final String name;
    private final String resource;

    DynamoTable(AwsClients aws, String name) {
        if (!name.matches("(arn:.+:table/)?[A-Za-z0-9_.-]{3,255}")) {
            throw DeltagateException.setup(
                    "\"" + name + "\" cannot be a table's name: use 3 to 255 letters, digits, '.', '_' and '-'");
        }
        this.aws = aws;
        this.scheduler = aws.scheduler();
        this.name = name;
        this.resource = "table " + name;
    }

    /** The items that exist, in any order. */
    List<Map<String, AttributeValue>> get(List<Map<String, AttributeValue>> keys) {
        return inBatches(keys, GET_BATCH, this::getBatch);
    }

    /** Visits a partition's items whose sort key has the prefix, in order, until the visitor returns false. */
    void query(
            String partition,
            String prefix,
            Consumer<QueryRequest.Builder> options,
            Predicate<Map<String, AttributeValue>> visitor) {
        String condition = DynamoItems.PARTITION + " = :partition";
        var values = new HashMap<>(Map.of(":partition", AttributeValue.fromS(partition)));
        if (!prefix.isEmpty()) {
            condition += " AND begins_with(" + DynamoItems.SORT + ", :prefix)";
            values.put(":prefix", AttributeValue.fromS(prefix));
        }
        var request = QueryRequest.builder()
                .tableName(name)
                .keyConditionExpression(condition)
                .expressionAttributeValues(values)
                .consistentRead(true)
                .returnConsumedCapacity(TOTAL)
                .applyMutation(options);
        QueryResponse page;
        do {
            page = aws.call(resource, () -> aws.dynamo().query(request.build()));
            request.exclusiveStartKey(page.lastEvaluatedKey());
        } while (page.items().stream().allMatch(visitor)
                && !page.lastEvaluatedKey().isEmpty());
    }

    /** Visits the keys of the items whose partition has one of the prefixes, a page at a time and on several threads. */
    void scan(List<String> prefixes, Consumer<List<Map<String, AttributeValue>>> visitor) {
        var values = new TreeMap<String, AttributeValue>();
        prefixes.forEach(prefix -> values.put(":prefix" + values.size(), AttributeValue.fromS(prefix)));
        String filter = values.keySet().stream()
                .map(value -> "begins_with(" + DynamoItems.PARTITION + ", " + value + ")")
                .collect(Collectors.joining(" OR "));
        scheduler.map(IntStream.range(0, SCAN_SEGMENTS).boxed().toList(), SCAN_SEGMENTS, segment -> {
            var request = ScanRequest.builder()
                    .tableName(name)
                    .segment(segment)
                    .totalSegments(SCAN_SEGMENTS)
                    .filterExpression(filter)
                    .expressionAttributeValues(values)
                    .projectionExpression(DynamoItems.PARTITION + ", " + DynamoItems.SORT)
                    .consistentRead(true)
                    .returnConsumedCapacity(TOTAL);
            ScanResponse page;
            do {
                page = aws.call(resource, () -> aws.dynamo().scan(request.build()));
                request.exclusiveStartKey(page.lastEvaluatedKey());
                visitor.accept(page.items());
            } while (!page.lastEvaluatedKey().isEmpty());
            return segment;
        });
    }

    /** Returns false if the condition failed, which it may have done against an earlier attempt of this very call. */
    boolean put(Map<String, AttributeValue> item, Consumer<PutItemRequest.Builder> condition) {
        return aws.call(resource, () -> {
            try {
                aws.dynamo()
                        .putItem(put ->
                                condition.accept(put.tableName(name).item(item).returnConsumedCapacity(TOTAL)));
                return true;
            } catch (ConditionalCheckFailedException e) {
                return false;
            }
        });
    }

    void delete(Map<String, AttributeValue> key) {
        aws.call(
                resource,
                () -> aws.dynamo()
                        .deleteItem(delete -> delete.tableName(name).key(key).returnConsumedCapacity(TOTAL)));
    }

    /** Does up to {@link #WRITE_BATCH} writes, and returns the attempts that it took. */
    Attempts writeBatch(List<WriteRequest> writes, Runnable beforeCall) {
        var attempts = new Attempts();
        new AwsRetry(scheduler, resource).finish(writes, left -> {
            var client = aws.dynamo();
            beforeCall.run();
            return flatten(client.batchWriteItem(batch -> batch.requestItems(Map.of(name, left))
                            .returnConsumedCapacity(TOTAL)
                            .overrideConfiguration(attempts::watch))
                    .unprocessedItems()
                    .values());
        });
        return attempts;
    }

    /** Runs a task on each slice of the items, in parallel, and joins the results. */
    <T, R> List<R> inBatches(List<T> items, int size, Function<List<T>, List<R>> task) {
        return flatten(scheduler.map(Slices.of(items, size), AwsClients.PARALLEL, task));
    }

    private List<Map<String, AttributeValue>> getBatch(List<Map<String, AttributeValue>> keys) {
        var found = new ArrayList<Map<String, AttributeValue>>();
        new AwsRetry(scheduler, resource).finish(keys, left -> {
            var wanted =
                    KeysAndAttributes.builder().keys(left).consistentRead(true).build();
            var answer = aws.dynamo()
                    .batchGetItem(
                            batch -> batch.requestItems(Map.of(name, wanted)).returnConsumedCapacity(TOTAL));
            answer.responses().values().forEach(found::addAll);
            return answer.unprocessedKeys().values().stream()
                    .flatMap(table -> table.keys().stream())
                    .toList();
        });
        return found;
    }

    private static <T> List<T> flatten(Collection<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }
}
