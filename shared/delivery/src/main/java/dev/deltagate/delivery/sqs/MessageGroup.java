package dev.deltagate.delivery.sqs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.sqs.PayloadPointer;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.target.CelValues;
import dev.deltagate.delivery.target.EnvelopeTarget;
import dev.deltagate.delivery.target.Outcome;
import dev.deltagate.delivery.target.Parcel;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages in hand that must go in order, and how the first of them has fared. For one thread at a time. */
final class MessageGroup {
    private final Deque<ReceivedMessage> messages = new ArrayDeque<>();
    private byte @Nullable [] message;
    private @Nullable MessageHeader header;

    /** The first message's view, once it is known to name a target. */
    Destinations.@Nullable FeedView own;

    /** Why the first message is not delivered. */
    Outcome obstacle = Outcome.failed("no request could be sent in time");

    boolean stuck;

    Deque<ReceivedMessage> messages() {
        return messages;
    }

    ReceivedMessage first() {
        return messages.getFirst();
    }

    boolean open() {
        return !stuck && !messages.isEmpty();
    }

    /** Reads the first message, from S3 if it is a pointer. Returns whether there is one to read. */
    boolean load(AwsClients aws) {
        if (message == null) {
            message = PayloadPointer.resolve(aws, first().body()).orElse(null);
            header = message == null ? null : MessageHeader.of(message).orElse(null);
        }
        return message != null;
    }

    Optional<MessageHeader> header() {
        return Optional.ofNullable(header);
    }

    int bytes() {
        return message == null ? 0 : message.length;
    }

    String feed() {
        return header == null ? "unknown" : header.feed();
    }

    /** Equal for the changes of one record. */
    Object identity() {
        return header == null || header.key() == null
                ? this
                : Arrays.asList(header.feed(), header.view(), header.key());
    }

    EnvelopeTarget.Envelope envelope() {
        boolean delete = header().flatMap(MessageHeader::change).equals(Optional.of(Verdict.DELETED));
        return new EnvelopeTarget.Envelope(
                header == null ? first().id() : header.id(),
                new Bytes(requireNonNull(message)),
                delete,
                first().receives() > 1);
    }

    /** For a change that has been read. */
    @SuppressWarnings("unchecked") // A JSON object's members have names.
    Parcel parcel() {
        MessageHeader change = requireNonNull(header);
        byte[] json = requireNonNull(message);
        return new Parcel(
                change.id(),
                change.change().orElseThrow(),
                requireNonNullElse(change.key(), Map.of()),
                change.sequence(),
                () -> CelValues.parse(json).get(0) instanceof Map<?, ?> members
                                && members.get("record") instanceof Map<?, ?> record
                        ? (Map<String, ?>) record
                        : Map.of());
    }

    /** Moves on to the next message. */
    void advance() {
        messages.removeFirst();
        message = null;
        header = null;
        own = null;
    }

    /** Names the first message. */
    @Override
    public String toString() {
        return header == null ? first().toString() : header + " of feed " + header.feed();
    }
}
