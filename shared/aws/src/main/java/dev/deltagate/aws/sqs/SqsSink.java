package dev.deltagate.aws.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.AwsErrors;
import dev.deltagate.aws.client.AwsRetry;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;

/** Sends messages to one queue, in parallel batches. {@link SqsSinks} makes them. */
record SqsSink(AwsClients aws, SqsQueue queue, @Nullable S3Uri payloads) implements MessageSink {
    /** More than a pointer and its attribute need. */
    private static final int POINTER_BYTES = 2048;

    /** The errors with which one message can fail its whole batch. */
    private static final String ABOUT_A_MESSAGE =
            ".*BatchRequestTooLong|InvalidMessageContents|InvalidParameterValue(Exception)?";

    @Override
    public List<Answer> send(List<Message> messages, Runnable beforeCall) {
        var refusals = new HashMap<String, Answer>();
        var sendable = new ArrayList<Message>();
        for (Message message : messages) {
            if (oversized(message) && payloads == null) {
                refusals.put(
                        message.id(),
                        Answer.refused("its " + size(message) + " bytes are over the " + queue.messageBytes() + " that "
                                + resource() + " takes, and there is no bucket for large messages"));
            } else {
                sendable.add(message);
            }
        }
        var batches = SqsBatches.pack(
                sendable,
                AwsClients.isFifo(queue.url()),
                message -> oversized(message) ? POINTER_BYTES : size(message));
        aws.scheduler()
                .map(batches, AwsClients.PARALLEL, batch -> new Delivery(batch, beforeCall).run())
                .forEach(refusals::putAll);
        return messages.stream()
                .map(it -> refusals.getOrDefault(it.id(), Answer.ACCEPTED))
                .toList();
    }

    private String resource() {
        return SqsQueue.resource(queue.url());
    }

    private boolean oversized(Message message) {
        return size(message) > queue.messageBytes();
    }

    private static int size(Message message) {
        return message.body().array().length;
    }

    /** One batch on its way. An entry's id is its message's place in the batch. */
    private final class Delivery {
        private final List<Message> batch;
        private final Runnable beforeCall;
        private final Map<String, Answer> refusals = new HashMap<>();

        Delivery(List<Message> batch, Runnable beforeCall) {
            this.batch = batch;
            this.beforeCall = beforeCall;
        }

        /** Returns the refusals, by message id. */
        Map<String, Answer> run() {
            var entries = new ArrayList<SendMessageBatchRequestEntry>();
            batch.forEach(message -> entries.add(entry(entries.size(), message)));
            deliver(entries);
            return refusals;
        }

        private void deliver(List<SendMessageBatchRequestEntry> entries) {
            new AwsRetry(aws.scheduler(), resource()).finish(entries, this::attempt);
        }

        /** Returns the entries that are neither accepted nor refused for good. */
        private List<SendMessageBatchRequestEntry> attempt(List<SendMessageBatchRequestEntry> entries) {
            SendMessageBatchResponse answer;
            beforeCall.run();
            try {
                answer = aws.sqs()
                        .sendMessageBatch(send -> send.queueUrl(queue.url())
                                .entries(entries)
                                .overrideConfiguration(it -> it.apiCallTimeout(AwsClients.CALL_TIMEOUT)));
            } catch (AwsServiceException e) {
                if (!AwsErrors.code(e).matches(ABOUT_A_MESSAGE) && e.statusCode() != 413) {
                    throw e;
                }
                isolate(entries, AwsErrors.code(e));
                return List.of();
            }
            var settled = new HashSet<String>();
            answer.successful().forEach(entry -> settled.add(entry.id()));
            for (BatchResultErrorEntry failed : answer.failed()) {
                if (lasting(failed)) {
                    refuse(failed.id(), failed.code());
                    settled.add(failed.id());
                }
            }
            return entries.stream()
                    .filter(entry -> !settled.contains(entry.id()))
                    .toList();
        }

        private void isolate(List<SendMessageBatchRequestEntry> entries, String code) {
            if (entries.size() == 1) {
                refuse(entries.get(0).id(), code);
            } else {
                entries.forEach(entry -> deliver(List.of(entry)));
            }
        }

        /** SQS also blames the sender for throttling and for permissions, which say nothing about the message. */
        private boolean lasting(BatchResultErrorEntry failed) {
            if (AwsErrors.denied(failed.code())) {
                throw DeltagateException.setup("access to " + resource() + " or its encryption key was denied ("
                        + failed.code() + "); grant the permission to this role");
            }
            return Boolean.TRUE.equals(failed.senderFault()) && !AwsErrors.throttled(failed.code());
        }

        /** Gives the code alone, because the service's text quotes the body. */
        private void refuse(String entryId, String code) {
            refusals.put(
                    batch.get(Integer.parseInt(entryId)).id(), Answer.refused(resource() + " refused it: " + code));
        }

        private SendMessageBatchRequestEntry entry(int place, Message message) {
            var entry = SendMessageBatchRequestEntry.builder().id(Integer.toString(place));
            if (AwsClients.isFifo(queue.url())) {
                entry.messageGroupId(message.group()).messageDeduplicationId(message.id());
            }
            if (!oversized(message)) {
                return entry.messageBody(new String(message.body().array(), UTF_8))
                        .build();
            }
            var size = MessageAttributeValue.builder()
                    .dataType("Number")
                    .stringValue(Integer.toString(size(message)))
                    .build();
            return entry.messageBody(offload(message))
                    .messageAttributes(Map.of(PayloadPointer.SIZE_ATTRIBUTE, size))
                    .build();
        }

        /** The extended client deletes a payload along with its message, so a repeated message needs its own. */
        private String offload(Message message) {
            S3Uri object = Objects.requireNonNull(payloads).resolve(message.id() + "-" + UUID.randomUUID() + ".json");
            beforeCall.run();
            new S3Objects(aws).put(object, message.body().array(), "application/json");
            return PayloadPointer.to(object);
        }
    }
}
