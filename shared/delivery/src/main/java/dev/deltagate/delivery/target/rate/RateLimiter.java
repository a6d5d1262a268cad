package dev.deltagate.delivery.target.rate;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.SharedDocument;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.target.Rate;
import dev.deltagate.delivery.target.rate.Permits.Loan;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps requests to a rate as the target sees them. A request arrives at some moment before its answer, so a permit is
 * free again one window after the answer, and no delay on the way can crowd two of its uses into a window. Thread-safe:
 * threads that ask or give back together share one write to the store.
 */
public final class RateLimiter {
    /** No feed's name starts with a dash. */
    private static final Folder FOLDER = new Folder("-delivery", "rate");

    /** A request is taken to have arrived after this long, so neither a hanging one nor a dead process keeps a permit. */
    private static final long ARRIVAL_MILLIS = 2_000;

    /** Permits that were borrowed for other threads are not handed out after this long. */
    private static final long FRESH_MILLIS = 250;

    private static final int TICKS_PER_WINDOW = 100;

    private final Rate rate;
    private final Scheduler scheduler;
    private final Store store;
    private final AtomicInteger waiting = new AtomicInteger();
    private final Queue<Permit> answered = new ConcurrentLinkedQueue<>();
    private final Queue<Permit> spare = new ArrayDeque<>();
    private long spareUntil;
    private long nextChance;

    private RateLimiter(Rate rate, Scheduler scheduler, Store store) {
        this.rate = rate;
        this.scheduler = scheduler;
        this.store = store;
    }

    /** For the threads of one process. */
    public static RateLimiter local(Rate rate, Scheduler scheduler) {
        var permits = new AtomicReference<>(Permits.ALL_FREE);
        return new RateLimiter(rate, scheduler, change -> requireNonNull(permits.updateAndGet(change)));
    }

    /** For every process that uses this name with this ledger, now or later. */
    public static RateLimiter shared(Rate rate, Scheduler scheduler, Documents documents, String name) {
        var place = new SharedDocument.Place(FOLDER, name, 0);
        var permits = SharedDocument.of(documents, scheduler, place, StoredFormat.RATE_PERMITS, Permits.ALL_FREE);
        return new RateLimiter(rate, scheduler, permits::update);
    }

    /** Waits for leave to send one request, or gives none as soon as it is clear that none comes in time. */
    public Optional<Permit> acquire(long deadline) {
        waiting.incrementAndGet();
        try {
            Permit permit = poll();
            while (permit == null && nextChance() < deadline) {
                scheduler.sleep(Math.max(1, nextChance() - scheduler.now()));
                permit = poll();
            }
            return Optional.ofNullable(permit);
        } finally {
            waiting.decrementAndGet();
        }
    }

    /** The epoch millisecond before which it is no use asking. */
    public synchronized long nextChance() {
        return nextChance;
    }

    /** To be called once the permit's request has been answered. */
    public void release(Permit permit) {
        long tick = rate.windowMillis() / TICKS_PER_WINDOW;
        answered.add(permit);
        synchronized (this) {
            var loans = new HashSet<Permit>();
            for (Permit next = answered.poll(); next != null; next = answered.poll()) {
                next.inUse--;
                loans.add(next);
            }
            long now = scheduler.now();
            long freeAt = (now / tick + 1) * tick + rate.windowMillis();
            if (!loans.isEmpty()) {
                tell(before -> {
                    Permits after = before;
                    for (Permit loan : loans) {
                        after = after.giveBack(loan.id, loan.inUse, freeAt, now);
                    }
                    return after;
                });
            }
        }
    }

    /** Nobody sends for this long. Returns how much of that this process was not going to wait anyway. */
    public synchronized long pause(long millis) {
        long until = scheduler.now() + millis;
        long added = Math.min(millis, until - nextChance);
        nextChance = Math.max(nextChance, until);
        spare.clear();
        tell(before -> before.pause(until));
        return added;
    }

    private synchronized @Nullable Permit poll() {
        long now = scheduler.now();
        if (now > spareUntil) {
            spare.clear();
        }
        if (spare.isEmpty() && now >= nextChance) {
            var wanted = new Loan(
                    Long.toHexString(scheduler.random()), waiting.get(), now + ARRIVAL_MILLIS + rate.windowMillis());
            Permits permits = store.update(before -> before.lend(wanted, rate, now));
            int lent = permits.lent(wanted.id());
            spare.addAll(Collections.nCopies(lent, new Permit(wanted.id(), lent)));
            spareUntil = scheduler.now() + FRESH_MILLIS;
            nextChance = lent < wanted.permits() ? permits.nextChance(rate, now) : now;
        }
        return spare.poll();
    }

    private void tell(UnaryOperator<Permits> change) {
        try {
            store.update(change);
        } catch (DeltagateException e) {
            // The target's answer must not be lost over this. A loan ends by itself, and the next borrower meets the
            // fault.
        }
    }

    /** Changes the permits atomically, and returns them as changed. */
    private interface Store {
        Permits update(UnaryOperator<Permits> change);
    }

    /** Leave to send one request. The permits of one loan are one object. */
    public static final class Permit {
        private final String id;
        private int inUse;

        private Permit(String id, int inUse) {
            this.id = id;
            this.inUse = inUse;
        }
    }
}
