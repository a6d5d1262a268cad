package dev.deltagate.core.sink;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.record.RowJson;
import java.util.ArrayList;
import java.util.List;

/** A sink that takes each change as a line of JSON: a file or a queue. */
public interface MessageSink extends Sink {
    /** Messages are several times their rows' size, so only this much of a batch is rendered at once. */
    int CHUNK_BYTES = 8 << 20;

    /** As {@link #publish}. */
    List<Answer> send(List<Message> messages, Runnable beforeCall);

    @Override
    default List<Answer> publish(List<Change> changes, Runnable beforeCall) {
        var json = new RowJson();
        var answers = new ArrayList<Answer>();
        for (var rest = changes.iterator(); rest.hasNext(); ) {
            var chunk = new ArrayList<Message>();
            for (long bytes = 0; bytes < CHUNK_BYTES && rest.hasNext(); ) {
                Change change = rest.next();
                Bytes body = json.render(change::writeTo);
                chunk.add(new Message(change.id(), change.group(), body));
                bytes += body.array().length;
            }
            answers.addAll(send(chunk, beforeCall));
        }
        return answers;
    }
}
