package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.Stack;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.FastSqs;
import dev.deltagate.emulators.LambdaRuntime;
import dev.deltagate.functions.delivery.DeliveryHandler;
import dev.deltagate.functions.files.UploadHandler;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/** The packaged file and delivery functions, around queues that are fast enough for a large export. */
final class PackagedStack implements AutoCloseable {
    private final FastSqs queues = new FastSqs();
    private final SqsClient sqs = Emulators.build(SqsClient.builder(), queues.endpoint());
    private final Stack stack;
    private final LambdaRuntime files;
    private final LambdaRuntime delivery;
    private long uploads;

    PackagedStack(Map<String, String> secrets) throws IOException {
        var variables = new HashMap<>(EMULATORS.environment());
        variables.putAll(secrets);
        variables.putAll(Map.of(
                "AWS_ENDPOINT_URL_SQS", queues.endpoint().toString(),
                "DELTAGATE_TABLE", EMULATORS.newTable(),
                "DELTAGATE_INBOX", EMULATORS.newBucket(),
                "DELTAGATE_DATA", EMULATORS.newBucket(),
                "DELTAGATE_QUEUE", newQueue("changes.fifo"),
                "DELTAGATE_DEAD_LETTERS", newQueue("dead.fifo"),
                "DELTAGATE_SETTLE_SECONDS", "0"));
        stack = Stack.fromEnvironment(variables);
        files = start(UploadHandler.class, variables);
        delivery = start(DeliveryHandler.class, variables);
    }

    void feed(String name, String yaml) {
        Deployment.put(stack.dataBucket(), stack.feeds().key() + name + ".yaml", yaml);
    }

    /** Uploads a file, and then plays Lambda's poller until the change queue is empty. */
    void deliver(String key, String text) {
        var event = Map.of("Records", List.of(Deployment.drop(stack.inboxBucket(), key, text, ++uploads)));
        assertThat(files.invoke(Json.write(event), Duration.ofMinutes(15)).failed())
                .as(files::log)
                .isFalse();
        for (var batch = receive(stack.changeQueue()); !batch.isEmpty(); batch = receive(stack.changeQueue())) {
            var records = batch.stream()
                    .map(it -> Map.of(
                            "messageId",
                            it.messageId(),
                            "receiptHandle",
                            it.receiptHandle(),
                            "body",
                            it.body(),
                            "attributes",
                            it.attributesAsStrings()))
                    .toList();
            assertThat(delivery.invoke(Json.write(Map.of("Records", records))).body())
                    .as(delivery::log)
                    .isEqualTo("{\"batchItemFailures\":[]}");
            delete(stack.changeQueue(), batch);
        }
    }

    List<Message> takeDeadLetters() {
        List<Message> letters = receive(stack.deadLetterQueue());
        delete(stack.deadLetterQueue(), letters);
        return letters;
    }

    String deliveryLog() {
        return delivery.log();
    }

    @Override
    public void close() throws Exception {
        files.close();
        delivery.close();
        sqs.close();
        queues.close();
    }

    private static LambdaRuntime start(Class<?> handler, Map<String, String> variables) {
        Path jar = Template.ROOT.resolve(
                Template.delivering().function(handler).property("CodeUri").text());
        return new LambdaRuntime(jar, handler.getName(), variables);
    }

    private String newQueue(String name) {
        return sqs.createQueue(it -> it.queueName(name).attributesWithStrings(Map.of("FifoQueue", "true")))
                .queueUrl();
    }

    private List<Message> receive(String queue) {
        return sqs.receiveMessage(it -> it.queueUrl(queue)
                        .maxNumberOfMessages(10)
                        .visibilityTimeout(1_800)
                        .messageAttributeNames("All")
                        .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
                .messages();
    }

    private void delete(String queue, List<Message> messages) {
        var receipts = messages.stream()
                .map(it -> DeleteMessageBatchRequestEntry.builder()
                        .id(it.messageId())
                        .receiptHandle(it.receiptHandle())
                        .build())
                .toList();
        sqs.deleteMessageBatch(it -> it.queueUrl(queue).entries(receipts));
    }
}
