package dev.deltagate.aws.sqs;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Sink;
import org.jspecify.annotations.Nullable;

/** Sends each view's streams to the queues that its feed file names. The default takes the changes of the others. */
public record QueueOutputs(SqsSinks sinks, @Nullable String defaultQueue) implements Outputs {
    /** With the stack's change queue as the default, and its data bucket for large messages. */
    public static QueueOutputs of(AwsClients aws, Stack stack) {
        return new QueueOutputs(new SqsSinks(aws, stack.payloads()), stack.changeQueue());
    }

    @Override
    public Sink changes(View view) {
        String own = view.queues().changes();
        Sink sink = sink(own == null ? defaultQueue : own);
        if (sink == null) {
            throw DeltagateException.setup("view " + view.name()
                    + " has nowhere to send its changes; set queue in the feed file, or give --queue or --out");
        }
        return sink;
    }

    @Override
    public @Nullable Sink duplicates(View view) {
        return sink(view.queues().duplicates());
    }

    @Override
    public @Nullable Sink rejects(View view) {
        return sink(view.queues().rejects());
    }

    private @Nullable Sink sink(@Nullable String queueUrl) {
        return queueUrl == null ? null : sinks.get(queueUrl);
    }
}
