package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.sqs.PayloadPointer;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Backoff;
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

    private static final Backoff PAUSES = new Backoff(250, 30_000);
    /** How long a message that went back to the queue stays hidden. */
    private static final Backoff RESTS = new Backoff(5_000, 900_000);

    /** SQS destroys a message after 14 days at most, and a dead letter can at least be marked for resending. */
    private static final Duration LAST_CHANCE = Duration.ofDays(13);

    private static final String UNKNOWN_FEED = "unknown";

    private final HttpTarget target;
    private final RateLimiter limiter;
    private final @Nullable SqsConsumer deadLetters;
    private final AwsClients aws;
    private final Scheduler scheduler;

    /** Without a dead-letter queue, refused messages stay where they are. */
    public BatchSender(AwsClients aws, HttpTarget target, RateLimiter limiter, Optional<SqsConsumer> deadLetters) {
        this.target = target;
        this.limiter = limiter;
        this.deadLetters = deadLetters.orElse(null);
        this.aws = aws;
        this.scheduler = aws.scheduler();
    }

    /** Starts no request after the deadline. A failure of AWS is not thrown, so that what was delivered is known. */
    public BatchResult deliver(List<ReceivedMessage> messages, long deadline) {
        return new Attempt(messages, deadline).run();
    }

    /** How many batches at a time keep a target that answers within a second as busy as it allows. */
    int usefulThreads() {
        return (int) Math.min(
                32, 1 + limiter.rate().requests() * 1000L / limiter.rate().windowMillis() / SqsConsumer.BATCH);
    }

    /** One group's messages, and how its first has fared. */
    private static final class Group {
        final Deque<ReceivedMessage> messages = new ArrayDeque<>();
        byte @Nullable [] message;

        private @Nullable MessageHeader header;

        int failures;
        long notBefore;
        boolean stuck;
        String obstacle = "no request could be sent in time";

        boolean open() {
            return !stuck && !messages.isEmpty();
        }

        /** Whether the target may have had the first message before this request. */
        boolean retried() {
            return failures > 0 || messages.getFirst().receives() > 1;
        }

        /** Moves on to the next message, and counts this one. */
        void settle(Map<String, Integer> byFeed) {
            byFeed.merge(header == null ? UNKNOWN_FEED : header.feed(), 1, Integer::sum);
            messages.removeFirst();
            message = null;
            header = null;
            failures = 0;
        }
    }

    /** One batch, sent in rounds of at most one message from each group. */
    private final class Attempt {
        private final Map<String, Group> groups = new LinkedHashMap<>();
        private final long deadline;
        private final Map<String, Integer> delivered = new TreeMap<>();
        private final Map<String, Integer> refused = new TreeMap<>();
        private final Set<String> problems = new LinkedHashSet<>();
        private int throttledRounds;
        private long retryAt;

        Attempt(List<ReceivedMessage> messages, long deadline) {
            this.deadline = deadline;
            for (ReceivedMessage received : messages) {
                groups.computeIfAbsent(received.group(), name -> new Group())
                        .messages
                        .add(received);
            }
        }

        BatchResult run() {
            while (!open().isEmpty() && Math.max(retryAt, scheduler.now()) < deadline) {
                try {
                    round();
                } catch (DeltagateException e) {
                    open().forEach(group -> stick(group, String.valueOf(e.getMessage())));
                }
            }
            groups.values().forEach(this::rescue);
            List<ReceivedMessage> left = groups.values().stream()
                    .flatMap(group -> group.messages.stream())
                    .toList();
            long rest = groups.values().stream()
                    .filter(group -> group.stuck && !group.messages.isEmpty())
                    .mapToLong(group -> RESTS.millis(group.messages.getFirst().receives() - 1))
                    .reduce(Math.max(0, retryAt - scheduler.now()), Math::max);
            return new BatchResult(left, Duration.ofMillis(rest), delivered, refused, problems);
        }

        private List<Group> open() {
            return groups.values().stream().filter(Group::open).toList();
        }

        private void round() {
            long soonest =
                    open().stream().mapToLong(group -> group.notBefore).min().orElse(0);
            scheduler.sleep(Math.max(0, soonest - scheduler.now()));
            var ready = new ArrayList<Group>();
            var requests = new ArrayList<HttpRequest>();
            for (Group group : open()) {
                byte[] message = group.notBefore <= Math.max(soonest, scheduler.now()) ? load(group) : null;
                if (message != null) {
                    ready.add(group);
                    requests.add(target.request(
                            group.header == null ? group.messages.getFirst().id() : group.header.id(), message));
                }
            }
            if (!ready.isEmpty()) {
                send(ready, requests);
            }
        }

        private void send(List<Group> ready, List<HttpRequest> requests) {
            RateLimiter.Grant grant = limiter.borrow(ready.size(), deadline);
            if (grant.permits() == 0) {
                retryAt = grant.nextChance();
                problems.add("the rate, or a pause that " + target.host() + " asked for, left no turn in time");
                return;
            }
            List<TargetAnswer> answers =
                    scheduler.map(requests.subList(0, grant.permits()), grant.permits(), target::send);
            try {
                limiter.giveBack(grant, pause(answers));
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
            return asked.isEmpty() ? 0 : Math.max(asked.getAsLong(), PAUSES.millis(throttledRounds++));
        }

        private void heed(Group group, TargetAnswer answer) {
            String reason = target.host() + ": " + answer.reason();
            if (answer.kind() == TargetAnswer.Kind.ACCEPTED) {
                group.settle(delivered);
            } else if (answer.kind() == TargetAnswer.Kind.REFUSED
                    || (answer.kind() == TargetAnswer.Kind.CONFLICT && !group.retried())) {
                refuse(group, reason);
            } else if (answer.kind() == TargetAnswer.Kind.THROTTLED) {
                group.obstacle = reason;
            } else {
                group.obstacle = reason;
                group.notBefore = scheduler.now() + PAUSES.millis(group.failures++);
                if (group.failures == TRIES) {
                    stick(group, reason);
                }
            }
        }

        /** Dead-letters what SQS is about to destroy, whatever kept it from the target. */
        private void rescue(Group group) {
            String reason = group.obstacle + ", and the message was about to expire";
            boolean moved = true;
            while (moved
                    && !group.messages.isEmpty()
                    && group.messages.getFirst().ageMillis(scheduler.now()) > LAST_CHANCE.toMillis()) {
                // For its size and feed. S3 may be the obstacle, so a pointer is not followed.
                if (!group.messages.getFirst().isPointer()) {
                    load(group);
                }
                moved = refuse(group, reason);
            }
        }

        /** Null if the group's first message cannot be had, which has then been dealt with. */
        private byte @Nullable [] load(Group group) {
            try {
                if (group.message == null) {
                    group.message = PayloadPointer.resolve(
                                    aws, group.messages.getFirst().body())
                            .orElse(null);
                    group.header = group.message == null
                            ? null
                            : MessageHeader.of(group.message).orElse(null);
                }
                if (group.message == null) {
                    refuse(group, "its S3 pointer leads to no message");
                }
            } catch (DeltagateException e) {
                stick(group, String.valueOf(e.getMessage()));
            }
            return group.message;
        }

        /** The group goes on once the copy is safe: a later change carries the whole record. Returns whether it is. */
        private boolean refuse(Group group, String reason) {
            if (deadLetters == null) {
                stick(group, reason + "; a refused message stays in the queue, since there is no dead-letter queue");
                return false;
            }
            try {
                deadLetters.put(group.messages.getFirst(), reason, group.message == null ? 0 : group.message.length);
                problems.add((group.header == null ? group.messages.getFirst() : group.header)
                        + " went to the dead-letter queue: " + reason);
                group.settle(refused);
                return true;
            } catch (DeltagateException e) {
                stick(group, String.valueOf(e.getMessage()));
                return false;
            }
        }

        private void stick(Group group, String reason) {
            group.stuck = true;
            group.obstacle = reason;
            problems.add(reason);
        }
    }
}
