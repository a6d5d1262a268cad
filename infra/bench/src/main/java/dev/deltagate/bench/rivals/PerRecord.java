package dev.deltagate.bench.rivals;

import dev.deltagate.aws.client.AwsClients;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** For every record: GetItem, then PutItem to renew its TTL. */
public final class PerRecord extends Baseline {
    public PerRecord(AwsClients aws, String table, String queue) {
        super(aws, table, queue);
    }

    @Override
    Map<String, SdkBytes> read(List<Product> page) {
        var stored = new HashMap<String, SdkBytes>();
        for (Product product : page) {
            AttributeValue digest = dynamo.getItem(get ->
                            get.tableName(table).key(Product.key(product.sku())).consistentRead(true))
                    .item()
                    .get("h");
            if (digest != null) {
                stored.put(product.sku(), digest.b());
            }
        }
        return stored;
    }

    @Override
    void write(List<Product> page, List<Product> changes) {
        long expires = Instant.now().plus(Duration.ofDays(30)).getEpochSecond();
        for (Product product : page) {
            var item = product.item();
            item.put("ttl", AttributeValue.fromN(Long.toString(expires)));
            dynamo.putItem(put -> put.tableName(table).item(item));
        }
    }
}
