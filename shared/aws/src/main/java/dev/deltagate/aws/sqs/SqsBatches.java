package dev.deltagate.aws.sqs;

import dev.deltagate.core.sink.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.ToIntFunction;

/** Packs messages into the batches that SQS takes. */
final class SqsBatches {
    private static final int MOST_ENTRIES = 10;

    private SqsBatches() {}

    /** A FIFO batch has one entry per group, since SQS does not say in what order a partly failed batch is left. */
    static List<List<Message>> pack(List<Message> messages, boolean fifo, ToIntFunction<Message> size) {
        var batches = new ArrayList<List<Message>>();
        var bytes = new ArrayList<Integer>();
        var nextOfGroup = new HashMap<String, Integer>();
        int first = 0;
        for (Message message : messages) {
            int needed = size.applyAsInt(message);
            int at = Math.max(first, nextOfGroup.getOrDefault(message.group(), 0));
            while (at < batches.size()
                    && (batches.get(at).size() == MOST_ENTRIES || bytes.get(at) + needed > SqsQueue.MOST_BYTES)) {
                // A batch that has turned a message away is not tried again, which keeps packing linear.
                first += at == first ? 1 : 0;
                at++;
            }
            if (at == batches.size()) {
                batches.add(new ArrayList<>());
                bytes.add(0);
            }
            batches.get(at).add(message);
            bytes.set(at, bytes.get(at) + needed);
            if (fifo) {
                nextOfGroup.put(message.group(), at + 1);
            }
        }
        return batches;
    }
}
