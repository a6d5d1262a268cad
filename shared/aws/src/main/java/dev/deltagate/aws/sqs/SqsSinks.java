package dev.deltagate.aws.sqs;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.sink.MessageSink;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives the sink for a queue, once it has found that the queue exists. Thread-safe; keep one per process. */
public final class SqsSinks {
    /** After this long a warm function looks again, in case the queue's size limit has changed. */
    private static final long TRUSTED_MILLIS = 300_000;

    private final AwsClients aws;
    private final @Nullable S3Uri payloads;
    private final Map<String, Checked> sinks = new ConcurrentHashMap<>();

    /** Messages too big for their queue go under the prefix {@code payloads}, or are refused if it is null. */
    public SqsSinks(AwsClients aws, @Nullable S3Uri payloads) {
        this.aws = aws;
        this.payloads = payloads;
    }

    /** Throws {@code SETUP} if the queue is missing or out of reach. */
    public MessageSink get(String queueUrl) {
        long now = aws.scheduler().now();
        Checked checked = sinks.get(queueUrl);
        if (checked == null || now - checked.at() >= TRUSTED_MILLIS) {
            checked = new Checked(new SqsSink(aws, SqsQueue.find(aws, queueUrl), payloads), now);
            sinks.put(queueUrl, checked);
        }
        return checked.sink();
    }

    private record Checked(MessageSink sink, long at) {}
}
