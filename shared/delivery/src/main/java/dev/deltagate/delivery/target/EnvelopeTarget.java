package dev.deltagate.delivery.target;

import dev.deltagate.core.base.Slices;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.target.Rate;
import dev.deltagate.delivery.target.http.TargetRequest;
import dev.deltagate.delivery.target.http.TargetResponse;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One URL that is POSTed each message as it stands: the target of feeds that name none. Thread-safe. */
public final class EnvelopeTarget implements Protocol<EnvelopeTarget.Envelope> {
    /** Holds the whole value of the credential's header, unless a parameter does. */
    public static final String CREDENTIAL_VARIABLE = "DELTAGATE_DELIVERY_CREDENTIAL";

    /** Every message goes to one URL with one credential, so only these statuses are about the message itself. */
    private static final Set<Integer> REFUSALS = Set.of(400, 412, 413, 422);

    /** With an Idempotency-Key, a 409 to a repeated request means that the earlier one is still in progress. */
    private static final Set<Integer> FIRST_REFUSALS = Set.of(400, 409, 412, 413, 422);

    private final URI url;
    private final Rate rate;
    private final Sender sender;
    private volatile boolean urlWorks;

    EnvelopeTarget(URI url, Rate rate, Sender sender) {
        this.url = url;
        this.rate = rate;
        this.sender = sender;
    }

    public String host() {
        return url.getHost();
    }

    public Rate rate() {
        return rate;
    }

    /** As {@link Sender#check}. */
    public void check() {
        sender.check();
    }

    /** As {@link Sender#send}. */
    public List<Outcome> deliver(List<Envelope> envelopes, Patience patience) {
        return sender.send(this, envelopes, patience, () -> {});
    }

    @Override
    public List<List<Envelope>> batches(List<Envelope> envelopes, BiConsumer<Envelope, Outcome> settle) {
        return Slices.of(envelopes, 1);
    }

    @Override
    public Outcome send(
            List<Envelope> batch,
            Function<TargetRequest, TargetResponse> exchange,
            BiConsumer<Envelope, Outcome> settle) {
        Envelope envelope = batch.get(0);
        boolean repeated = envelope.repeated;
        envelope.repeated = true;
        TargetResponse response = exchange.apply(new TargetRequest(
                "POST",
                url,
                Map.of("Content-Type", "application/json", "Idempotency-Key", envelope.id),
                envelope.message));
        if (envelope.delete && (response.status() == 410 || (response.status() == 404 && urlWorks))) {
            return Outcome.ACCEPTED;
        }
        // A wrong URL answers 404 too. As a dead letter the delete is not lost, and no longer holds up its key.
        if (envelope.delete && response.status() == 404 && repeated) {
            return Outcome.refused("HTTP 404 to a delete, from a URL that has accepted nothing yet", "");
        }
        Outcome outcome = Outcome.of(response, repeated ? REFUSALS : FIRST_REFUSALS);
        if (outcome.kind() == Outcome.Kind.ACCEPTED) {
            urlWorks = true;
        } else if (outcome.kind() == Outcome.Kind.THROTTLED) {
            envelope.repeated = repeated;
        }
        return outcome;
    }

    @Override
    public boolean refusesPoison() {
        return false;
    }

    /**
     * The settings, as they were typed.
     *
     * @param parameter the one that holds the credential, or empty
     */
    public record Options(String url, String rate, String header, String parameter) {}

    /** A message on its way. For one thread at a time. */
    public static final class Envelope {
        private final String id;
        private final Bytes message;
        private final boolean delete;
        private boolean repeated;

        /** A {@code repeated} message may have reached the target before. */
        public Envelope(String id, Bytes message, boolean delete, boolean repeated) {
            this.id = id;
            this.message = message;
            this.delete = delete;
            this.repeated = repeated;
        }
    }
}
