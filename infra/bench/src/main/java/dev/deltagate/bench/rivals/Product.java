package dev.deltagate.bench.rivals;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.sink.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A record as a baseline holds it. Its first cell is the key. */
record Product(List<String> columns, List<String> cells, SdkBytes digest) {
    static Map<String, AttributeValue> key(String sku) {
        return new HashMap<>(Map.of("pk", AttributeValue.fromS(sku), "sk", AttributeValue.fromS("-")));
    }

    String sku() {
        return cells.get(0);
    }

    Map<String, AttributeValue> item() {
        var item = key(sku());
        item.put("h", AttributeValue.fromB(digest));
        return item;
    }

    Message message(String op, RowJson writer) {
        String id = new Bytes(digest.asByteArrayUnsafe()).hex();
        return new Message(id, sku(), writer.render(json -> {
            json.writeStartObject();
            json.writeStringField("op", op);
            json.writeObjectFieldStart("record");
            for (int i = 0; i < cells.size(); i++) {
                json.writeStringField(columns.get(i), cells.get(i));
            }
            json.writeEndObject();
            json.writeEndObject();
        }));
    }
}
