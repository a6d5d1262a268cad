package dev.deltagate.delivery.target;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.SharedDocument;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.delivery.target.Permits.Loan;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/**
 * Keeps requests to a rate as the target sees them. A request arrives at some moment before its answer, so a permit is
 * free again one window after the answer, and no delay on the way can crowd two of its uses into a window. Thread-safe.
 */
public record RateLimiter(Rate rate, Scheduler scheduler, Store store) {
    /** No feed's name starts with a dash. */
    private static final Folder FOLDER = new Folder("-delivery", "rate");

    /** After this long a borrower is taken for dead. */
    private static final long LOAN_MILLIS = 2 * HttpTarget.TIMEOUT.toMillis();

    private static final int TICKS_PER_WINDOW = 50;

    /** For the threads of one process. */
    public static RateLimiter local(Rate rate, Scheduler scheduler) {
        var permits = new AtomicReference<>(Permits.ALL_FREE);
        return new RateLimiter(rate, scheduler, change -> requireNonNull(permits.updateAndGet(change)));
    }

    /** For every process that sends to the target's host with this ledger, now or later. */
    public static RateLimiter shared(Rate rate, Scheduler scheduler, Documents documents, HttpTarget target) {
        var place = new SharedDocument.Place(FOLDER, target.host(), 0);
        var permits = SharedDocument.of(documents, scheduler, place, StoredFormat.RATE_PERMITS, Permits.ALL_FREE);
        return new RateLimiter(rate, scheduler, permits::update);
    }

    /** Waits for one to {@code wanted} permits, or gives none as soon as it is clear that none comes in time. */
    public Grant borrow(int wanted, long deadline) {
        String id = Long.toHexString(scheduler.random());
        while (true) {
            long now = scheduler.now();
            var loan = new Loan(id, wanted, now + LOAN_MILLIS + rate.windowMillis());
            Permits permits = store.update(before -> before.lend(loan, rate, now));
            long next = permits.nextChance(rate, now);
            if (permits.lent(id) > 0 || next >= deadline) {
                return new Grant(id, permits.lent(id), next);
            }
            scheduler.sleep(Math.max(1, next - scheduler.now()));
        }
    }

    /** To be called once the grant's requests have been answered. Nobody sends for the next {@code pauseMillis}. */
    public void giveBack(Grant grant, long pauseMillis) {
        long now = scheduler.now();
        long tick = rate.windowMillis() / TICKS_PER_WINDOW;
        var used = new Loan(grant.id(), grant.permits(), (now / tick + 1) * tick + rate.windowMillis());
        store.update(before -> before.giveBack(used, pauseMillis == 0 ? 0 : now + pauseMillis, now));
    }

    /** Changes the permits atomically, and returns them as changed. */
    public interface Store {
        Permits update(UnaryOperator<Permits> change);
    }

    /** Leave to send so many requests. With no permits, {@code nextChance} says when to ask again. */
    public record Grant(String id, int permits, long nextChance) {}
}
