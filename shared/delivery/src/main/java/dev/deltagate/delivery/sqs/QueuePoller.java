package dev.deltagate.delivery.sqs;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.delivery.target.EnvelopeTarget;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Polls a queue for a {@link BatchSender}, as Lambda does for the delivery function. For one use. */
public final class QueuePoller {
    /** Short, and renewed, so that what a killed process held soon comes back. */
    private static final Duration HIDDEN = Duration.ofSeconds(60);

    private static final Duration BATCH_TIME = Duration.ofMinutes(5);
    private static final long AWS_REST_MILLIS = 5_000;

    /** Batches in hand at once. A request that hangs holds up only its own. */
    private static final int FEWEST_WORKERS = 8;

    private static final int MOST_WORKERS = 32;

    private final SqsConsumer queue;
    private final BatchSender sender;
    private final Consumer<String> log;
    private final Scheduler scheduler;
    private final int maxReceives;
    private final AtomicLong delivered = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private final AtomicLong refusedByOwn = new AtomicLong();
    private final Set<String> left = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;

    /** Throws {@code SETUP} if there is no such queue. The log is called from many threads. */
    public QueuePoller(SqsConsumer queue, BatchSender sender, Consumer<String> log) {
        this.queue = queue;
        this.sender = sender;
        this.log = log;
        this.scheduler = queue.aws().scheduler();
        this.maxReceives = queue.redrive().map(SqsConsumer.Redrive::maxReceives).orElse(Integer.MAX_VALUE);
    }

    /** Delivers until the queue has nothing to hand out if {@code drain}, or else until AWS refuses for good. */
    public Totals run(boolean drain) {
        EnvelopeTarget fallback = sender.destinations().fallback();
        // Enough to keep the rate while answers take up to a second.
        int useful = fallback == null ? 0 : 1 + fallback.rate().perSecond() / SqsConsumer.BATCH;
        List<Integer> workers = IntStream.range(0, Math.max(FEWEST_WORKERS, Math.min(MOST_WORKERS, useful)))
                .boxed()
                .toList();
        scheduler.map(workers, workers.size(), worker -> {
            work(drain);
            return worker;
        });
        return new Totals(delivered.get(), refused.get(), refusedByOwn.get(), left.size());
    }

    private void work(boolean drain) {
        while (!stopped) {
            try {
                List<ReceivedMessage> batch = queue.receive(Duration.ofSeconds(drain ? 2 : 20), HIDDEN);
                if (batch.isEmpty() && drain) {
                    return;
                }
                List<ReceivedMessage> more =
                        queue.fill(batch, sender.destinations().batchSize(batch), HIDDEN);
                batch = Stream.concat(batch.stream(), more.stream()).toList();
                while (!batch.isEmpty() && !stopped) {
                    batch = attempt(batch);
                }
            } catch (RuntimeException e) {
                if (drain
                        || !(e instanceof DeltagateException known
                                && known.kind().retryable())) {
                    stopped = true;
                    throw e;
                }
                log.accept(String.valueOf(e.getMessage()));
                scheduler.sleep(AWS_REST_MILLIS);
            }
        }
    }

    /** Returns the messages to keep in hand. */
    private List<ReceivedMessage> attempt(List<ReceivedMessage> batch) {
        BatchResult outcome;
        try (var renewal = keepHidden(batch)) {
            outcome = sender.deliver(batch, scheduler.now() + BATCH_TIME.toMillis());
        }
        queue.delete(outcome.settledOf(batch));
        count(batch, outcome);
        // On its next receipt, the queue's own policy would dead-letter a healthy message.
        if (outcome.left().stream().anyMatch(letter -> letter.receives() >= maxReceives)) {
            queue.hide(outcome.left(), HIDDEN);
            try (var renewal = keepHidden(outcome.left())) {
                scheduler.sleep(outcome.retryAfter().toMillis());
            }
            queue.hide(outcome.left(), HIDDEN);
            return outcome.left();
        }
        queue.hide(outcome.left(), outcome.retryAfter());
        return List.of();
    }

    private Scheduler.Timer keepHidden(List<ReceivedMessage> letters) {
        return scheduler.every(HIDDEN.toMillis() / 4, () -> {
            try {
                queue.hide(letters, HIDDEN);
            } catch (DeltagateException e) {
                log.accept(String.valueOf(e.getMessage()));
            }
        });
    }

    private void count(List<ReceivedMessage> batch, BatchResult outcome) {
        delivered.addAndGet(sum(outcome.delivered()));
        refused.addAndGet(sum(outcome.refused()));
        refusedByOwn.addAndGet(outcome.refusedByOwn());
        batch.forEach(letter -> left.remove(letter.id()));
        outcome.left().forEach(letter -> left.add(letter.id()));
        outcome.problems().forEach(log);
    }

    private static int sum(Map<String, Integer> byFeed) {
        return byFeed.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** As in {@link BatchResult}. Those {@code left} were handed back to the queue, to be tried later. */
    public record Totals(long delivered, long refused, long refusedByOwn, long left) {}
}
