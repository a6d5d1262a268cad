package dev.deltagate.bench.rivals;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.aws.Stack;
import dev.deltagate.core.base.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/**
 * The least that starts like deltagate's API function: default SDK clients, and the calls that one new record needs.
 * It parses no feed file, and has no logs or metrics.
 */
public final class MinimalHandler implements RequestStreamHandler {
    private final S3Client s3 = S3Client.create();
    private final DynamoDbClient dynamo = DynamoDbClient.create();
    private final SqsClient sqs = SqsClient.create();
    private final Stack stack = Stack.fromEnvironment(System.getenv());

    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        String body = String.valueOf(
                Json.readMap(new String(in.readAllBytes(), UTF_8)).get("body"));
        String sku = String.valueOf(
                Json.readMap(body.substring(1, body.length() - 1)).get("sku"));
        var key = Product.key(sku);
        s3.getObjectAsBytes(get -> get.bucket(stack.dataBucket()).key("feeds/products.yaml"));
        sqs.getQueueAttributes(get -> get.queueUrl(stack.changeQueue()).attributeNames(QueueAttributeName.ALL));
        var wanted = KeysAndAttributes.builder()
                .keys(List.of(key))
                .consistentRead(true)
                .build();
        dynamo.batchGetItem(get -> get.requestItems(Map.of(stack.table(), wanted)));
        dynamo.putItem(claim -> claim.tableName(stack.table()).item(Product.key("head")));
        var message = SendMessageBatchRequestEntry.builder()
                .id("0")
                .messageGroupId(sku)
                .messageDeduplicationId(sku)
                .messageBody("{\"op\":\"new\",\"records\":" + body + "}");
        sqs.sendMessageBatch(send -> send.queueUrl(stack.changeQueue()).entries(message.build()));
        var write = WriteRequest.builder().putRequest(put -> put.item(key)).build();
        dynamo.batchWriteItem(batch -> batch.requestItems(Map.of(stack.table(), List.of(write))));
        dynamo.putItem(release -> release.tableName(stack.table()).item(Product.key("head")));
        out.write("{\"statusCode\":200}".getBytes(UTF_8));
    }
}
