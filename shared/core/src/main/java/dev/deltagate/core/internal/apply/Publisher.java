package dev.deltagate.core.internal.apply;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Sends the changes among a batch's decisions. For one thread. */
public record Publisher(Messages messages, Sink sink) {
    /** Messages are several times their rows' size, so only this much of a batch is rendered at once. */
    private static final int CHUNK_BYTES = 8 << 20;

    /** Returns the decisions that the sink refused for good, with its reasons. */
    @SuppressWarnings("IdentityHashMapUsage") // Comparing decisions by value would hash whole rows.
    public Map<Decision, String> publish(List<Decision> decisions, Runnable beforeCall) {
        var refused = new IdentityHashMap<Decision, String>();
        for (var rest = decisions.iterator(); rest.hasNext(); ) {
            var chunk = new ArrayList<Message>();
            var byId = new HashMap<String, Decision>();
            for (long bytes = 0; bytes < CHUNK_BYTES && rest.hasNext(); ) {
                Decision decision = rest.next();
                if (decision.item().verdict().isChange()) {
                    Message message = messages.change(decision.item(), decision.sequence());
                    chunk.add(message);
                    byId.put(message.id(), decision);
                    bytes += message.body().array().length;
                }
            }
            for (Sink.Refusal refusal : chunk.isEmpty() ? List.<Sink.Refusal>of() : sink.publish(chunk, beforeCall)) {
                refused.put(requireNonNull(byId.get(refusal.id())), refusal.reason());
            }
        }
        return refused;
    }
}
