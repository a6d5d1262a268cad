package dev.deltagate.bench.rivals;

import static java.util.Objects.requireNonNull;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.Slices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** Per page: strongly consistent BatchGetItem calls, then BatchWriteItem for the changes. */
public final class PagePattern extends Baseline {
    public PagePattern(AwsClients aws, String table, String queue) {
        super(aws, table, queue);
    }

    @Override
    Map<String, SdkBytes> read(List<Product> page) {
        var stored = new HashMap<String, SdkBytes>();
        for (List<Product> batch : Slices.of(page, 100)) {
            var keys = KeysAndAttributes.builder()
                    .keys(batch.stream()
                            .map(product -> Product.key(product.sku()))
                            .toList())
                    .consistentRead(true);
            for (var left = Map.of(table, keys.build()); !left.isEmpty(); ) {
                var answer = dynamo.batchGetItem(
                        BatchGetItemRequest.builder().requestItems(left).build());
                for (var item : answer.responses().getOrDefault(table, List.of())) {
                    stored.put(
                            requireNonNull(item.get("pk")).s(),
                            requireNonNull(item.get("h")).b());
                }
                left = answer.unprocessedKeys();
            }
        }
        return stored;
    }

    @Override
    void write(List<Product> page, List<Product> changes) {
        for (List<Product> batch : Slices.of(changes, 25)) {
            List<WriteRequest> puts = batch.stream()
                    .map(product -> WriteRequest.builder()
                            .putRequest(put -> put.item(product.item()))
                            .build())
                    .toList();
            for (var left = Map.of(table, puts); !left.isEmpty(); ) {
                left = dynamo.batchWriteItem(BatchWriteItemRequest.builder()
                                .requestItems(left)
                                .build())
                        .unprocessedItems();
            }
        }
    }
}
