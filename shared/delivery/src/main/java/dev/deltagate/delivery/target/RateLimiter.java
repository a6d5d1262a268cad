package dev.deltagate.delivery.target;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.StoredFormat;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.delivery.target.Permits.Loan;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/**
 * Keeps requests to a rate as the target sees them. A request arrives at some moment before its answer, so a permit is
 * free again one window after the answer, and no delay on the way can crowd two of its uses into a window. Thread-safe.
 */
public final class RateLimiter {
    /** No feed's name starts with a dash. */
    private static final Folder FOLDER = new Folder("-delivery", "rate");

    /** After this long a borrower is taken for dead. */
    private static final long LOAN_MILLIS = 2 * HttpTarget.TIMEOUT.toMillis();

    private static final int TICKS_PER_WINDOW = 50;

    private final Rate rate;
    private final Scheduler scheduler;
    private final Store store;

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

    /** For every process that sends to the target's host with this ledger, now or later. */
    public static RateLimiter shared(Rate rate, Scheduler scheduler, Documents documents, HttpTarget target) {
        return new RateLimiter(rate, scheduler, change -> update(documents, target.host(), change, scheduler));
    }

    public Rate rate() {
        return rate;
    }

    /** Waits for one to {@code wanted} permits, or gives none as soon as it is clear that none comes in time. */
    public Turn borrow(int wanted, long deadline) {
        String id = Long.toHexString(scheduler.random());
        while (true) {
            long now = scheduler.now();
            var loan = new Loan(id, wanted, now + LOAN_MILLIS + rate.windowMillis());
            Permits permits = store.update(before -> before.lend(loan, rate, now));
            long next = permits.nextChance(rate, now);
            if (permits.lent(id) > 0 || next >= deadline) {
                return new Turn(id, permits.lent(id), next);
            }
            scheduler.sleep(Math.max(1, next - scheduler.now()));
        }
    }

    /** To be called once the turn's requests have been answered. Nobody sends for the next {@code pauseMillis}. */
    public void giveBack(Turn turn, long pauseMillis) {
        long now = scheduler.now();
        long tick = rate.windowMillis() / TICKS_PER_WINDOW;
        var used = new Loan(turn.id(), turn.permits(), (now / tick + 1) * tick + rate.windowMillis());
        store.update(before -> before.giveBack(used, pauseMillis == 0 ? 0 : now + pauseMillis, now));
    }

    private static Permits update(
            Documents documents, String name, UnaryOperator<Permits> change, Scheduler scheduler) {
        while (true) {
            Optional<Document> stored = documents.get(FOLDER, name);
            Permits before =
                    stored.map(it -> Json.read(Permits.class, it.text())).orElse(Permits.ALL_FREE);
            StoredFormat.check(before.version());
            Permits after = change.apply(before);
            long revision = stored.map(Document::revision).orElse(0L) + 1;
            if (after.equals(before) || documents.replace(FOLDER, new Document(name, revision, Json.write(after), 0))) {
                return after;
            }
            scheduler.sleep(Math.floorMod(scheduler.random(), 20));
        }
    }

    /** Changes the permits atomically, and returns them as changed. */
    private interface Store {
        Permits update(UnaryOperator<Permits> change);
    }

    /** Leave to send so many requests. With no permits, {@code nextChance} says when to ask again. */
    public record Turn(String id, int permits, long nextChance) {}
}
