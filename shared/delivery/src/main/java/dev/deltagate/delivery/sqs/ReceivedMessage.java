package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.sqs.PayloadPointer;
import java.util.Map;

/**
 * A message as SQS handed it over.
 *
 * @param id SQS's, not the change's
 * @param body a message, or a pointer to one in S3
 * @param attributes SQS's system attributes, and a dead letter's reason
 */
public record ReceivedMessage(String id, String receipt, String body, Map<String, String> attributes) {
    /** A standard queue keeps no order, so there each message stands alone. */
    String group() {
        return attributes.getOrDefault("MessageGroupId", id);
    }

    /** This receipt included. */
    int receives() {
        return Integer.parseInt(attributes.getOrDefault("ApproximateReceiveCount", "1"));
    }

    boolean isPointer() {
        return PayloadPointer.isPointer(body);
    }

    long ageMillis(long now) {
        String sent = attributes.get("SentTimestamp");
        return sent == null ? 0 : now - Long.parseLong(sent);
    }

    /** The body holds a record, which stays out of logs. */
    @Override
    public String toString() {
        return "message " + id;
    }
}
