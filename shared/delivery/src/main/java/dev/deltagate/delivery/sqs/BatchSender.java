package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.delivery.target.HttpTarget;
import dev.deltagate.delivery.target.RateLimiter;
import dev.deltagate.delivery.target.TargetAnswer;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes batches of messages to the target: groups side by side, and each group's one after another. Thread-safe. */
public final class BatchSender {
    /** Failures of one message before it goes back to the queue. Throttling is not counted. */
    private static final int TRIES = 3;

    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final long FIRST_REST_MILLIS = 5_000;
    private static final long LONGEST_REST_MILLIS = 900_000;

    /** SQS destroys a message after 14 days at most, and a dead letter can at least be marked for resending. */
    private static final Duration LAST_CHANCE = Duration.ofDays(13);

    private static final String UNKNOWN_FEED = "unknown";

    private final HttpTarget target;
    private final RateLimiter limiter;
    private final @Nullable SqsConsumer deadLetters;
    private final Payloads payloads;
    private final Scheduler scheduler;

    /** Without a dead-letter queue, refused messages stay where they are. */
    public BatchSender(AwsClients aws, HttpTarget target, RateLimiter limiter, Optional<SqsConsumer> deadLetters) {
        this.target = target;
        this.limiter = limiter;
        this.deadLetters = deadLetters.orElse(null);
        this.payloads = new Payloads(aws);
        this.scheduler = aws.scheduler();
    }

    /** Starts no request after the deadline. A failure of AWS is not thrown, so that what was delivered is known. */
    public BatchResult deliver(List<ReceivedMessage> letters, long deadline) {
        return new Trip(letters, deadline).run();
    }

    /** How many batches at a time keep a target that answers within a second as busy as it allows. */
    int usefulThreads() {
        return (int) Math.min(
                32, 1 + limiter.rate().requests() * 1000L / limiter.rate().windowMillis() / SqsConsumer.BATCH);
    }

    private static long doubled(long first, int times, long most) {
        return Math.min(most, first << Math.min(Math.max(0, times), 20));
    }

    /** One group's messages, and how its first has fared. */
    private static final class Line {
        final Deque<ReceivedMessage> letters = new ArrayDeque<>();
        byte @Nullable [] message;

        @Nullable
        MessageHeader envelope;

        int failures;
        long notBefore;
        boolean stuck;
        String obstacle = "no request could be sent in time";

        boolean open() {
            return !stuck && !letters.isEmpty();
        }

        /** Whether the target may have had the first message before this request. */
        boolean retried() {
            return failures > 0 || letters.getFirst().receives() > 1;
        }

        /** Moves on to the next message, and counts this one. */
        void settle(Map<String, Integer> byFeed) {
            byFeed.merge(envelope == null ? UNKNOWN_FEED : envelope.feed(), 1, Integer::sum);
            letters.removeFirst();
            message = null;
            envelope = null;
            failures = 0;
        }
    }

    /** One batch, sent in rounds of at most one message from each group. */
    private final class Trip {
        private final Map<String, Line> lines = new LinkedHashMap<>();
        private final long deadline;
        private final Map<String, Integer> delivered = new TreeMap<>();
        private final Map<String, Integer> refused = new TreeMap<>();
        private final Set<String> problems = new LinkedHashSet<>();
        private int throttledRounds;
        private long retryAt;

        Trip(List<ReceivedMessage> letters, long deadline) {
            this.deadline = deadline;
            for (ReceivedMessage letter : letters) {
                lines.computeIfAbsent(letter.group(), group -> new Line())
                        .letters
                        .add(letter);
            }
        }

        BatchResult run() {
            while (!open().isEmpty() && Math.max(retryAt, scheduler.now()) < deadline) {
                try {
                    round();
                } catch (DeltagateException e) {
                    open().forEach(line -> stick(line, String.valueOf(e.getMessage())));
                }
            }
            lines.values().forEach(this::rescue);
            List<ReceivedMessage> left = lines.values().stream()
                    .flatMap(line -> line.letters.stream())
                    .toList();
            long rest = lines.values().stream()
                    .filter(line -> line.stuck && !line.letters.isEmpty())
                    .mapToLong(line ->
                            doubled(FIRST_REST_MILLIS, line.letters.getFirst().receives() - 1, LONGEST_REST_MILLIS))
                    .reduce(Math.max(0, retryAt - scheduler.now()), Math::max);
            return new BatchResult(left, Duration.ofMillis(rest), delivered, refused, problems);
        }

        private List<Line> open() {
            return lines.values().stream().filter(Line::open).toList();
        }

        private void round() {
            long soonest =
                    open().stream().mapToLong(line -> line.notBefore).min().orElse(0);
            scheduler.sleep(Math.max(0, soonest - scheduler.now()));
            var ready = new ArrayList<Line>();
            var requests = new ArrayList<HttpRequest>();
            for (Line line : open()) {
                byte[] message = line.notBefore <= Math.max(soonest, scheduler.now()) ? load(line) : null;
                if (message != null) {
                    ready.add(line);
                    requests.add(target.request(
                            line.envelope == null ? line.letters.getFirst().id() : line.envelope.id(), message));
                }
            }
            if (!ready.isEmpty()) {
                send(ready, requests);
            }
        }

        private void send(List<Line> ready, List<HttpRequest> requests) {
            RateLimiter.Turn turn = limiter.borrow(ready.size(), deadline);
            if (turn.permits() == 0) {
                retryAt = turn.nextChance();
                problems.add("the rate, or a pause that " + target.host() + " asked for, left no turn in time");
                return;
            }
            List<TargetAnswer> answers =
                    scheduler.map(requests.subList(0, turn.permits()), turn.permits(), target::send);
            try {
                limiter.giveBack(turn, pause(answers));
            } finally {
                IntStream.range(0, answers.size()).forEach(index -> heed(ready.get(index), answers.get(index)));
            }
        }

        /** As long as the target asks, and longer each time if it names no time or keeps taking nothing. */
        private long pause(List<TargetAnswer> answers) {
            boolean progress = answers.stream().anyMatch(answer -> answer.kind() == TargetAnswer.Kind.ACCEPTED);
            throttledRounds = progress ? 0 : throttledRounds;
            var asked = answers.stream()
                    .filter(answer -> answer.kind() == TargetAnswer.Kind.THROTTLED)
                    .mapToLong(TargetAnswer::waitMillis)
                    .max();
            return asked.isEmpty()
                    ? 0
                    : Math.max(asked.getAsLong(), doubled(FIRST_PAUSE_MILLIS, throttledRounds++, LONGEST_PAUSE_MILLIS));
        }

        private void heed(Line line, TargetAnswer answer) {
            String reason = target.host() + ": " + answer.reason();
            if (answer.kind() == TargetAnswer.Kind.ACCEPTED) {
                line.settle(delivered);
            } else if (answer.kind() == TargetAnswer.Kind.REFUSED
                    || (answer.kind() == TargetAnswer.Kind.CONFLICT && !line.retried())) {
                refuse(line, reason);
            } else if (answer.kind() == TargetAnswer.Kind.THROTTLED) {
                line.obstacle = reason;
            } else {
                line.obstacle = reason;
                line.notBefore = scheduler.now() + doubled(FIRST_PAUSE_MILLIS, line.failures++, LONGEST_PAUSE_MILLIS);
                if (line.failures == TRIES) {
                    stick(line, reason);
                }
            }
        }

        /** Dead-letters what SQS is about to destroy, whatever kept it from the target. */
        private void rescue(Line line) {
            String reason = line.obstacle + ", and the message was about to expire";
            boolean moved = true;
            while (moved
                    && !line.letters.isEmpty()
                    && line.letters.getFirst().ageMillis(scheduler.now()) > LAST_CHANCE.toMillis()) {
                // For its size and feed. S3 may be the obstacle, so a pointer is not followed.
                if (!Payloads.isPointer(line.letters.getFirst())) {
                    load(line);
                }
                moved = refuse(line, reason);
            }
        }

        /** Null if the line's first message cannot be had, which has then been dealt with. */
        private byte @Nullable [] load(Line line) {
            try {
                if (line.message == null) {
                    line.message = payloads.open(line.letters.getFirst()).orElse(null);
                    line.envelope = line.message == null
                            ? null
                            : MessageHeader.of(line.message).orElse(null);
                }
                if (line.message == null) {
                    refuse(line, "its S3 pointer leads to no message");
                }
            } catch (DeltagateException e) {
                stick(line, String.valueOf(e.getMessage()));
            }
            return line.message;
        }

        /** The group goes on once the copy is safe: a later change carries the whole record. Returns whether it is. */
        private boolean refuse(Line line, String reason) {
            if (deadLetters == null) {
                stick(line, reason + "; a refused message stays in the queue, since there is no dead-letter queue");
                return false;
            }
            try {
                deadLetters.put(line.letters.getFirst(), reason, line.message == null ? 0 : line.message.length);
                problems.add((line.envelope == null ? line.letters.getFirst() : line.envelope)
                        + " went to the dead-letter queue: " + reason);
                line.settle(refused);
                return true;
            } catch (DeltagateException e) {
                stick(line, String.valueOf(e.getMessage()));
                return false;
            }
        }

        private void stick(Line line, String reason) {
            line.stuck = true;
            line.obstacle = reason;
            problems.add(reason);
        }
    }
}
