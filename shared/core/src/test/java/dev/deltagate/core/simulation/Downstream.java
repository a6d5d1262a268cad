package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One view's FIFO queue and what lies behind it, or its direct target. Subclasses hold the invariants, and never look at the ledger. */
abstract class Downstream implements MessageSink {
    private static final long FIFO_DEDUP_MILLIS = 300_000;

    final Timeline time;
    final View view;
    final World.Terms terms;

    /** What the queue delivered. */
    final List<Delivered> delivered = new ArrayList<>();

    private final Map<String, Long> accepted = new HashMap<>();

    Downstream(Timeline time, View view, World.Terms terms) {
        this.terms = terms;
        this.time = time;
        this.view = view;
    }

    @Override
    public List<Answer> send(List<Message> messages, Runnable beforeCall) {
        return messages.stream()
                .map(message -> send(Delivered.of(message), beforeCall))
                .toList();
    }

    @Override
    public int batchSize() {
        return terms.direct() ? terms.directBatch() : Integer.MAX_VALUE;
    }

    private Answer send(Delivered change, Runnable beforeCall) {
        Actor actor = Host.actor();
        Actor.Outcome outcome = actor.send(
                terms.direct(), () -> view.name() + " " + change, beforeCall, () -> enqueue(change, actor.submission));
        return switch (outcome) {
            case REFUSED -> {
                actor.submission.refused = true;
                yield Answer.refused("refused");
            }
            case UNANSWERED -> Answer.notYet("the target did not answer");
            case DONE, RETRIED -> {
                actor.submission.sent++;
                yield Answer.ACCEPTED;
            }
        };
    }

    private String enqueue(Delivered change, Submission sender) {
        Long earlier = accepted.get(change.id());
        boolean dropped = !terms.direct() && earlier != null && time.now() - earlier < FIFO_DEDUP_MILLIS;
        if (!dropped) {
            accepted.put(change.id(), time.now());
            delivered.add(change);
        }
        arrived(change, sender, dropped);
        return dropped ? "dropped as a repeat" : "delivered";
    }

    /** A message reached the queue, which may have dropped it for its id. */
    abstract void arrived(Delivered change, Submission sender, boolean dropped);

    abstract void began(Submission submission);

    /**
     * A file or page was applied to this view.
     *
     * @param binding whether the promise covers it: it ran alone, and nobody owed a commit or resend
     */
    abstract void applied(Submission submission, boolean binding);

    /** A caller wrote a record that it had checked. */
    abstract void written(Product row);

    /** A call began that may store or mark these rows' keys without sending them. */
    abstract void marking(Submission submission);

    /** The schedule is over. */
    void ended() {}
}
