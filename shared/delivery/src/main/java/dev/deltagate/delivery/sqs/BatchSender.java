package dev.deltagate.delivery.sqs;

import static java.util.Objects.requireNonNull;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.runtime.Backoff;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.delivery.target.Outcome;
import dev.deltagate.delivery.target.Patience;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes batches of messages to their targets: groups side by side, and each group's one after another. Thread-safe. */
public final class BatchSender {
    /** How long a message that went back to the queue stays hidden. */
    private static final Backoff RESTS = new Backoff(5_000, 900_000);

    /** SQS destroys a message after 14 days at most, and a dead letter can at least be marked for resending. */
    private static final Duration LAST_CHANCE = Duration.ofDays(13);

    private final AwsClients aws;
    private final Scheduler scheduler;
    private final Destinations destinations;
    private final ResendMarker marker;
    private final @Nullable SqsConsumer deadLetters;

    /** A refused message that can be neither marked nor dead-lettered stays where it is. */
    public BatchSender(
            AwsClients aws, Destinations destinations, ResendMarker marker, Optional<SqsConsumer> deadLetters) {
        this.aws = aws;
        this.scheduler = aws.scheduler();
        this.destinations = destinations;
        this.marker = marker;
        this.deadLetters = deadLetters.orElse(null);
    }

    public Destinations destinations() {
        return destinations;
    }

    /** Starts no request after the deadline. A failure of AWS is not thrown, so that what was delivered is known. */
    public BatchResult deliver(List<ReceivedMessage> messages, long deadline) {
        return new Attempt(messages, deadline).run();
    }

    /** One batch, sent in rounds of at most one message from each group. */
    private final class Attempt {
        private final Map<String, MessageGroup> groups = new LinkedHashMap<>();
        private final Patience patience;
        private final Map<String, Integer> delivered = new TreeMap<>();
        private final Map<String, Integer> refused = new TreeMap<>();
        private final Map<String, List<String>> messagesByProblem = new LinkedHashMap<>();
        private int refusedByOwn;

        Attempt(List<ReceivedMessage> messages, long deadline) {
            this.patience = Patience.ofQueue(deadline);
            for (ReceivedMessage message : messages) {
                groups.computeIfAbsent(message.group(), name -> new MessageGroup())
                        .messages()
                        .add(message);
            }
        }

        BatchResult run() {
            while (groups.values().stream().anyMatch(MessageGroup::open) && scheduler.now() < patience.deadline()) {
                round();
            }
            groups.values().forEach(this::rescue);
            List<ReceivedMessage> left = groups.values().stream()
                    .flatMap(group -> group.messages().stream())
                    .toList();
            long rest = groups.values().stream()
                    .filter(group -> group.stuck && !group.messages().isEmpty())
                    .mapToLong(group -> group.obstacle.kind() == Outcome.Kind.THROTTLED
                            ? group.obstacle.waitMillis()
                            : RESTS.millis(group.first().receives() - 1))
                    .max()
                    .orElse(0);
            var problems = new ArrayList<String>();
            messagesByProblem.forEach((problem, about) -> problems.add(about.get(0) + " " + problem
                    + (about.size() == 1 ? "" : " (and " + (about.size() - 1) + " more like it)")));
            return new BatchResult(left, Duration.ofMillis(rest), delivered, refused, refusedByOwn, problems);
        }

        private void round() {
            var byTarget = new LinkedHashMap<String, List<MessageGroup>>();
            // A standard queue has no groups, and can hand out two changes of one record together.
            var records = new HashSet<>();
            for (MessageGroup group : groups.values()) {
                if (group.open() && route(group) && records.add(group.identity())) {
                    String target = group.own == null
                            ? ""
                            : group.feed() + "/" + group.own.view().name();
                    byTarget.computeIfAbsent(target, name -> new ArrayList<>()).add(group);
                }
            }
            List<List<MessageGroup>> lots = List.copyOf(byTarget.values());
            List<List<Outcome>> outcomes = scheduler.map(lots, lots.size(), this::send);
            for (int i = 0; i < lots.size(); i++) {
                heed(lots.get(i), outcomes.get(i));
            }
        }

        /** Returns whether the group's first message has somewhere to go. If not, it has been dealt with. */
        private boolean route(MessageGroup group) {
            try {
                if (!group.load(aws)) {
                    giveUp(group, Outcome.refused("its S3 pointer leads to no message", ""), false);
                    return false;
                }
                Optional<MessageHeader> change =
                        group.header().filter(header -> header.change().isPresent());
                group.own = change.flatMap(destinations::find).orElse(null);
                if (group.own != null) {
                    StoredFormat.MESSAGE.check(change.orElseThrow().version());
                } else if (destinations.fallback() == null) {
                    throw DeltagateException.setup(
                            "it has no target; name one in its feed file, or give --to or DeliveryUrl");
                }
                return true;
            } catch (DeltagateException e) {
                stick(group, Outcome.failed(String.valueOf(e.getMessage())));
                return false;
            }
        }

        /** The first messages of these groups have one target. */
        private List<Outcome> send(List<MessageGroup> lot) {
            Destinations.FeedView own = lot.get(0).own;
            return own == null
                    ? requireNonNull(destinations.fallback())
                            .deliver(lot.stream().map(MessageGroup::envelope).toList(), patience)
                    : destinations
                            .targetOf(own)
                            .deliver(lot.stream().map(MessageGroup::parcel).toList(), patience, () -> {});
        }

        private void heed(List<MessageGroup> lot, List<Outcome> outcomes) {
            var refusals = new LinkedHashMap<MessageGroup, Outcome>();
            for (int i = 0; i < lot.size(); i++) {
                MessageGroup group = lot.get(i);
                switch (outcomes.get(i).kind()) {
                    case ACCEPTED -> {
                        delivered.merge(group.feed(), 1, Integer::sum);
                        group.advance();
                    }
                    case REFUSED -> refusals.put(group, outcomes.get(i));
                    case THROTTLED, FAILED -> stick(group, outcomes.get(i));
                }
            }
            try {
                Set<MessageGroup> marked = mark(refusals.keySet());
                refusals.forEach((group, outcome) -> giveUp(group, outcome, marked.contains(group)));
            } catch (DeltagateException e) {
                refusals.keySet()
                        .forEach(group -> stick(
                                group, Outcome.failed("it was refused, and could not be marked: " + e.getMessage())));
            }
        }

        /** Returns the groups whose first message's key is now owed. They are all of one view. */
        private Set<MessageGroup> mark(Set<MessageGroup> refusals) {
            Destinations.FeedView own =
                    refusals.isEmpty() ? null : refusals.iterator().next().own;
            if (own == null) {
                return Set.of();
            }
            var keys = new HashMap<MessageGroup, Key>();
            refusals.forEach(group ->
                    group.header().flatMap(header -> header.keyIn(own.view())).ifPresent(key -> keys.put(group, key)));
            return !keys.isEmpty() && marker.mark(own.feed(), own.view(), List.copyOf(keys.values()))
                    ? keys.keySet()
                    : Set.of();
        }

        /** Dead-letters what SQS is about to destroy, whatever kept it from the target. */
        private void rescue(MessageGroup group) {
            var outcome = Outcome.refused(group.obstacle.reason() + ", and the message was about to expire", "");
            boolean moved = true;
            while (moved
                    && !group.messages().isEmpty()
                    && group.first().ageMillis(scheduler.now()) > LAST_CHANCE.toMillis()) {
                // For its size and feed. S3 may be the obstacle, so a pointer is not followed.
                if (!group.first().isPointer()) {
                    group.load(aws);
                }
                moved = giveUp(group, outcome, false);
            }
        }

        /** The group goes on once a mark or a copy is safe: a later change carries the whole record. Returns whether it is. */
        private boolean giveUp(MessageGroup group, Outcome outcome, boolean marked) {
            if (deadLetters == null && !marked) {
                stick(
                        group,
                        Outcome.failed(
                                outcome.reason() + "; it cannot be given up, since there is no dead-letter queue"));
                return false;
            }
            try {
                if (deadLetters != null) {
                    // That queue holds the record anyway, so the target's own words can go there.
                    deadLetters.put(
                            group.first(), group.own == null ? outcome.reason() : outcome.explanation(), group.bytes());
                }
            } catch (DeltagateException e) {
                stick(group, Outcome.failed(String.valueOf(e.getMessage())));
                return false;
            }
            note(
                    group,
                    (marked ? "is marked for the next run to send: " : "went to the dead-letter queue: ")
                            + outcome.reason());
            refused.merge(group.feed(), 1, Integer::sum);
            refusedByOwn += group.own == null ? 0 : 1;
            group.advance();
            return true;
        }

        private void stick(MessageGroup group, Outcome obstacle) {
            group.stuck = true;
            group.obstacle = obstacle;
            note(group, "stays in the queue: " + obstacle.reason());
        }

        private void note(MessageGroup group, String problem) {
            messagesByProblem
                    .computeIfAbsent(problem, same -> new ArrayList<>())
                    .add(group.toString());
        }
    }
}
