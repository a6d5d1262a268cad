package dev.deltagate.aws.sqs;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesRequest;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/**
 * A queue that is known to exist. Its URL only ever travels in a request's body, to the SDK's own endpoint, so a feed
 * file cannot draw signed requests to another host.
 *
 * @param messageBytes the most that one message may hold, attributes included
 */
record SqsQueue(String url, int messageBytes) {
    /** SQS's limit, for a message and for a whole batch. */
    static final int MOST_BYTES = 1 << 20;

    private static final Pattern REGION = Pattern.compile("[/.]([a-z]{2}(?:-[a-z]+)+-\\d+)\\.[^/]*/");

    static SqsQueue find(AwsClients aws, String url) {
        if (!url.matches("https?://[^/\\s]+/\\S+")) {
            throw DeltagateException.setup("\"" + url
                    + "\" is not a queue URL, such as https://sqs.us-east-1.amazonaws.com/123456789012/name");
        }
        var request = GetQueueAttributesRequest.builder().queueUrl(url).attributeNames(QueueAttributeName.ALL);
        request.overrideConfiguration(it -> it.apiCallTimeout(AwsClients.CALL_TIMEOUT));
        var attributes = aws.call(
                resource(url),
                () -> aws.sqs().getQueueAttributes(request.build()).attributes());
        // The request went to this process's region, where another queue may have the same name.
        var region = REGION.matcher(url);
        String arn = attributes.get(QueueAttributeName.QUEUE_ARN);
        if (arn != null && region.find() && !arn.contains(":" + region.group(1) + ":")) {
            throw DeltagateException.setup(resource(url) + " is in " + region.group(1)
                    + ", which is not this process's region (AWS_REGION); use a queue in the ledger's region");
        }
        String limit = attributes.get(QueueAttributeName.MAXIMUM_MESSAGE_SIZE);
        return new SqsQueue(url, limit == null ? MOST_BYTES : Math.min(MOST_BYTES, Integer.parseInt(limit)));
    }

    static String resource(String url) {
        return "queue " + url;
    }
}
