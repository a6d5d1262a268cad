package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.sqs.PayloadPointer;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.base.Slices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** A queue, as its consumer sees it. A receipt that no longer works is let go: its message comes round again. */
public record SqsConsumer(AwsClients aws, String url) {
    static final int BATCH = 10;

    /** The attribute that says why a message is a dead letter. */
    static final String REASON = "Reason";

    /** How long a batch waits for its next message, and for all of them. */
    private static final Duration LULL = Duration.ofSeconds(1);

    private static final long FILLING_MILLIS = 15_000;

    private static final int BYTES_IN_HAND = 32 << 20;

    /** SQS allows twelve hours from the receipt. */
    private static final Duration LONGEST_HIDING = Duration.ofHours(11);

    /** The queue's own dead-letter policy, if it has one. Throws {@code SETUP} if there is no such queue. */
    public Optional<Redrive> redrive() {
        String policy = call(sqs -> sqs.getQueueAttributes(
                        get -> get.queueUrl(url).attributeNames(QueueAttributeName.REDRIVE_POLICY)))
                .attributes()
                .get(QueueAttributeName.REDRIVE_POLICY);
        return Optional.ofNullable(policy)
                .map(json -> Json.read(RedrivePolicy.class, json))
                .map(settings -> {
                    String arn = settings.deadLetterTargetArn();
                    // SQS keeps a dead-letter queue in the account and region of its source.
                    String beside =
                            url.substring(0, url.lastIndexOf('/') + 1) + arn.substring(arn.lastIndexOf(':') + 1);
                    return new Redrive(new SqsConsumer(aws, beside), Integer.parseInt(settings.maxReceiveCount()));
                });
    }

    List<ReceivedMessage> receive(Duration patience, Duration hidden) {
        return receive(BATCH, patience, hidden);
    }

    /** Receives more, until with those in hand there are as many as wanted or the queue has no more. Returns only those. */
    public List<ReceivedMessage> fill(List<ReceivedMessage> inHand, int wanted, Duration hidden) {
        var more = new ArrayList<ReceivedMessage>();
        long bytes = weight(inHand);
        long end = aws.scheduler().now() + FILLING_MILLIS;
        try {
            while (inHand.size() + more.size() < wanted
                    && bytes < BYTES_IN_HAND
                    && aws.scheduler().now() < end) {
                List<ReceivedMessage> next =
                        receive(Math.min(BATCH, wanted - inHand.size() - more.size()), LULL, hidden);
                if (next.isEmpty()) {
                    break;
                }
                more.addAll(next);
                bytes += weight(next);
            }
        } catch (DeltagateException e) {
            // A smaller batch does as well, and the next call to the queue meets the fault.
        }
        return more;
    }

    private static long weight(List<ReceivedMessage> messages) {
        return messages.stream()
                .mapToLong(
                        it -> it.isPointer() ? Limits.RECORD_BYTES : it.body().length())
                .sum();
    }

    private List<ReceivedMessage> receive(int most, Duration patience, Duration hidden) {
        return call(sqs -> sqs.receiveMessage(receive -> receive.queueUrl(url)
                        .maxNumberOfMessages(most)
                        .waitTimeSeconds((int) patience.toSeconds())
                        .visibilityTimeout((int) hidden.toSeconds())
                        .messageAttributeNames(REASON)
                        .messageSystemAttributeNames(MessageSystemAttributeName.ALL)))
                .messages()
                .stream()
                .map(it -> {
                    var attributes = new HashMap<>(it.attributesAsStrings());
                    it.messageAttributes().forEach((name, value) -> attributes.put(name, value.stringValue()));
                    return new ReceivedMessage(it.messageId(), it.receiptHandle(), it.body(), attributes);
                })
                .toList();
    }

    public void delete(List<ReceivedMessage> letters) {
        for (List<ReceivedMessage> batch : Slices.of(letters, BATCH)) {
            var entries = batch.stream()
                    .map(letter -> DeleteMessageBatchRequestEntry.builder()
                            .id(letter.id())
                            .receiptHandle(letter.receipt())
                            .build())
                    .toList();
            call(sqs -> sqs.deleteMessageBatch(delete -> delete.queueUrl(url).entries(entries)));
        }
    }

    /** Lets the messages be received again after this long, and not before. */
    public void hide(List<ReceivedMessage> letters, Duration time) {
        int seconds = (int) Math.min(time.plusMillis(999).toSeconds(), LONGEST_HIDING.toSeconds());
        for (List<ReceivedMessage> batch : Slices.of(letters, BATCH)) {
            var entries = batch.stream()
                    .map(letter -> ChangeMessageVisibilityBatchRequestEntry.builder()
                            .id(letter.id())
                            .receiptHandle(letter.receipt())
                            .visibilityTimeout(seconds)
                            .build())
                    .toList();
            call(sqs -> sqs.changeMessageVisibilityBatch(
                    change -> change.queueUrl(url).entries(entries)));
        }
    }

    /** Takes a copy of another queue's message. A repeat within five minutes makes no second copy in a FIFO queue. */
    void put(ReceivedMessage letter, String reason, int payloadBytes) {
        Map<String, MessageAttributeValue> attributes = new HashMap<>();
        if (letter.isPointer()) {
            attributes.put(PayloadPointer.SIZE_ATTRIBUTE, attribute("Number", Integer.toString(payloadBytes)));
        }
        // Attributes count towards the size limit, which a large body may have used up.
        if (letter.isPointer() || payloadBytes < 250_000) {
            attributes.put(REASON, attribute("String", reason));
        }
        boolean fifo = AwsClients.isFifo(url);
        call(sqs -> sqs.sendMessage(send -> send.queueUrl(url)
                .messageBody(letter.body())
                .messageAttributes(attributes)
                .messageGroupId(fifo ? letter.group() : null)
                .messageDeduplicationId(fifo ? letter.id() : null)));
    }

    /** A queue that took its own dead letters would hand them out again at once, for ever. */
    public void requireOtherThan(SqsConsumer source) {
        if (url.equals(source.url())) {
            throw DeltagateException.setup("a queue cannot be its own dead-letter queue");
        }
    }

    private <T> T call(Function<SqsClient, T> request) {
        return aws.call("queue " + url, () -> request.apply(aws.sqs()));
    }

    private static MessageAttributeValue attribute(String type, String value) {
        return MessageAttributeValue.builder().dataType(type).stringValue(value).build();
    }

    /** SQS moves a message there rather than hand it out more than {@code maxReceives} times. */
    public record Redrive(SqsConsumer deadLetters, int maxReceives) {}

    /** The queue attribute's JSON. The count may come as a number or as text. */
    public record RedrivePolicy(String deadLetterTargetArn, String maxReceiveCount) {}
}
