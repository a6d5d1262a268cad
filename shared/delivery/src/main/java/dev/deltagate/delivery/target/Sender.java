package dev.deltagate.delivery.target;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Slices;
import dev.deltagate.core.runtime.Backoff;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.delivery.target.http.Credential;
import dev.deltagate.delivery.target.http.TargetRequest;
import dev.deltagate.delivery.target.http.TargetResponse;
import dev.deltagate.delivery.target.http.Transport;
import dev.deltagate.delivery.target.rate.RateLimiter;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes changes to one target: side by side, within its rate, with its credential, and again if need be. Only the
 * target's host is ever printed, since the rest of a URL may be a secret. Thread-safe.
 */
final class Sender {
    private static final Backoff PAUSES = new Backoff(250, 30_000);

    /** More tries with a wrong credential only get an account locked. */
    private static final int CREDENTIAL_TRIES = 3;

    /** Most of an hour of pauses in which the target takes nothing. */
    private static final int MOST_THROTTLES = 100;

    /** The user is told of a pause this long. */
    private static final long NOTICED_MILLIS = 5_000;

    private final String host;
    private final @Nullable Credential credential;
    private final RateLimiter limiter;
    private final int concurrency;
    private final Semaphore slots;
    private final Transport transport;
    private final Scheduler scheduler;

    /** Requests are numbered as they start, which tells whether the target has accepted one since some event. */
    private final AtomicLong started = new AtomicLong();

    private final AtomicLong lastAccepted = new AtomicLong();

    Sender(
            String host,
            @Nullable Credential credential,
            RateLimiter limiter,
            int concurrency,
            Transport transport,
            Scheduler scheduler) {
        this.host = host;
        this.credential = credential;
        this.limiter = limiter;
        this.concurrency = concurrency;
        this.slots = new Semaphore(concurrency, true);
        this.transport = transport;
        this.scheduler = scheduler;
    }

    /** Throws now what the first request would: a credential that is missing or cannot be sent. */
    void check() {
        credential();
    }

    /**
     * Returns an outcome for each change, in order. No two of the changes may have one key.
     *
     * @param beforeCall run before each request; what it throws ends the call
     */
    <T> List<Outcome> send(Protocol<T> protocol, List<T> changes, Patience patience, Runnable beforeCall) {
        var dispatch = new Dispatch<>(protocol, patience, beforeCall);
        scheduler.map(protocol.batches(changes, dispatch.outcomes::put), concurrency, batch -> {
            dispatch.deliver(batch, false);
            return batch;
        });
        return changes.stream()
                .map(change -> requireNonNull(dispatch.outcomes.get(change)))
                .map(it -> it.kind() == Outcome.Kind.ACCEPTED
                        ? it
                        : it.at(host, credential == null ? text -> text : credential::scrub))
                .toList();
    }

    private Map<String, String> credential() {
        return credential == null ? Map.of() : credential.header();
    }

    /** One call's requests. */
    private final class Dispatch<T> {
        private final Map<T, Outcome> outcomes = Collections.synchronizedMap(new IdentityHashMap<>());
        private final Protocol<T> protocol;
        private final Patience patience;
        private final Runnable beforeCall;
        private final AtomicInteger lostInARow = new AtomicInteger();

        /** Once set, it is the outcome of all that has not been sent. */
        private volatile @Nullable Outcome abandoned;

        Dispatch(Protocol<T> protocol, Patience patience, Runnable beforeCall) {
            this.protocol = protocol;
            this.patience = patience;
            this.beforeCall = beforeCall;
        }

        /** Settles every change of the batch. A {@code suspect} one is half of a batch that made the target fail. */
        void deliver(List<T> batch, boolean suspect) {
            var tries = new Tries(batch);
            Outcome outcome = tries.run(suspect ? 1 : patience.tries());
            List<T> open = tries.open;
            boolean poison = protocol.refusesPoison()
                    && outcome.status() == 500
                    && (suspect || lastAccepted.get() > tries.firstFailure);
            if (poison) {
                outcome = Outcome.refused(outcome.reason(), outcome.detail());
            }
            if (outcome.kind() == Outcome.Kind.REFUSED && open.size() > 1) {
                Slices.of(open, (open.size() + 1) / 2).forEach(half -> deliver(half, poison));
                return;
            }
            for (T change : open) {
                outcomes.put(change, outcome);
            }
            if (outcome.kind() == Outcome.Kind.ACCEPTED || outcome.kind() == Outcome.Kind.REFUSED) {
                lostInARow.set(0);
            } else if (abandoned == null && lostInARow.incrementAndGet() >= patience.lostRequests()) {
                abandoned = outcome;
            }
        }

        /** The requests for one batch. For one thread. */
        private final class Tries {
            List<T> open;
            long firstFailure = Long.MAX_VALUE;
            private long number;
            private int failures;
            private int throttles;
            private long lastThrottle;

            Tries(List<T> batch) {
                this.open = batch;
            }

            /** Returns the last outcome, which holds for the changes that are still open. */
            Outcome run(int mostFailures) {
                Outcome outcome = Outcome.throttled("no request could be sent in time", 0);
                try {
                    while (scheduler.now() < patience.deadline()) {
                        Outcome end = abandoned;
                        if (end != null) {
                            return end;
                        }
                        outcome = once();
                        if (!again(outcome, mostFailures)) {
                            break;
                        }
                    }
                    return outcome;
                } catch (NoTurn e) {
                    return Outcome.throttled(
                            "the rate, or a pause that the target asked for, left no turn in time",
                            Math.max(0, limiter.nextChance() - scheduler.now()));
                }
            }

            private Outcome once() {
                Outcome outcome;
                try {
                    outcome = protocol.send(open, this::exchange, outcomes::put);
                } catch (NoAnswer e) {
                    return Outcome.failed(String.valueOf(e.getMessage()));
                }
                List<T> rest = open.stream()
                        .filter(change -> !outcomes.containsKey(change))
                        .toList();
                if (outcome.kind() == Outcome.Kind.ACCEPTED || rest.size() < open.size()) {
                    lastAccepted.accumulateAndGet(number, Math::max);
                }
                open = rest;
                return outcome;
            }

            /** Waits as the outcome calls for, if it calls for another try. */
            private boolean again(Outcome outcome, int mostFailures) {
                if (outcome.kind() == Outcome.Kind.THROTTLED) {
                    // As long as the target asks, and longer each time if it names no time or keeps taking nothing.
                    throttles = lastAccepted.get() > lastThrottle ? 0 : throttles;
                    lastThrottle = started.get();
                    long millis = Math.max(outcome.waitMillis(), PAUSES.millis(throttles++));
                    if (limiter.pause(millis) >= NOTICED_MILLIS) {
                        patience.notices()
                                .accept(host + ": " + outcome.reason() + "; waiting " + millis / 1_000 + " s");
                    }
                    return throttles < MOST_THROTTLES;
                }
                if (outcome.kind() != Outcome.Kind.FAILED) {
                    return false;
                }
                firstFailure = Math.min(firstFailure, started.get());
                boolean credentialRefused = outcome.status() == 401 || outcome.status() == 403;
                if (++failures >= (credentialRefused ? CREDENTIAL_TRIES : mostFailures)) {
                    return false;
                }
                scheduler.sleep(PAUSES.millis(failures - 1));
                return true;
            }

            private TargetResponse exchange(TargetRequest request) {
                slots.acquireUninterruptibly();
                try {
                    // Reading the credential may be slow or fail, so it is first done before a permit is taken.
                    orNoAnswer(Sender.this::credential);
                    if (scheduler.now() >= patience.deadline()) {
                        throw new NoTurn();
                    }
                    RateLimiter.Permit permit = orNoAnswer(() -> limiter.acquire(patience.deadline()))
                            .orElseThrow(NoTurn::new);
                    try {
                        beforeCall.run();
                        number = started.incrementAndGet();
                        return orNoAnswer(() -> authorised(request));
                    } finally {
                        limiter.release(permit);
                    }
                } finally {
                    slots.release();
                }
            }
        }
    }

    private TargetResponse authorised(TargetRequest request) {
        Map<String, String> header = credential();
        TargetResponse response = transport.send(request, header);
        if (credential != null && response.blamesCredential()) {
            credential.refused(header);
        }
        return response;
    }

    /** Tells a request's own failure from a lost lease, which must reach the caller. */
    private static <R> R orNoAnswer(Supplier<R> step) {
        try {
            return step.get();
        } catch (DeltagateException e) {
            throw new NoAnswer(e);
        }
    }

    private static final class NoAnswer extends RuntimeException {
        NoAnswer(DeltagateException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** No request may start before the deadline. */
    private static final class NoTurn extends RuntimeException {}
}
