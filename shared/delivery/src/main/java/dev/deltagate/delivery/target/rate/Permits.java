package dev.deltagate.delivery.target.rate;

import dev.deltagate.core.target.Rate;
import java.util.ArrayList;
import java.util.List;

/**
 * Which of a rate's permits are taken. Public only for JSON's sake. Times are epoch milliseconds.
 *
 * @param pausedUntil before this the target wants no request at all
 */
public record Permits(long pausedUntil, List<Loan> loans) {
    static final Permits ALL_FREE = new Permits(0, List.of());

    /** Lends as many as are free, up to those wanted. Lending again under one id changes nothing. */
    Permits lend(Loan wanted, Rate rate, long now) {
        List<Loan> live = live(now);
        int free = rate.requests() - live.stream().mapToInt(Loan::permits).sum();
        if (now < pausedUntil || free <= 0 || lent(wanted.id()) > 0) {
            return this;
        }
        live.add(new Loan(wanted.id(), Math.min(free, wanted.permits()), wanted.freeAt()));
        return new Permits(pausedUntil, live);
    }

    /**
     * Lets all but {@code inUse} of a loan's permits be free at {@code freeAt}, if that is sooner. Doing so again changes
     * nothing. Permits that cool together merge, so that the list stays short at any rate.
     */
    Permits giveBack(String id, int inUse, long freeAt, long now) {
        String cooling = "cooling-" + freeAt;
        List<Loan> live = live(now);
        for (Loan loan : loans) {
            if (loan.id().equals(id) && loan.permits() > inUse && loan.freeAt() > freeAt) {
                live.removeIf(other -> other.id().equals(id) || other.id().equals(cooling));
                live.add(new Loan(cooling, loan.permits() - inUse + lent(cooling), freeAt));
                if (inUse > 0) {
                    live.add(new Loan(id, inUse, loan.freeAt()));
                }
            }
        }
        return new Permits(pausedUntil, live);
    }

    Permits pause(long until) {
        return new Permits(Math.max(pausedUntil, until), loans);
    }

    int lent(String id) {
        return loans.stream()
                .filter(loan -> loan.id().equals(id))
                .mapToInt(Loan::permits)
                .sum();
    }

    /** The soonest that a permit can be had. One that is in use may come back at any moment, and then cools. */
    long nextChance(Rate rate, long now) {
        return now < pausedUntil
                ? pausedUntil
                : live(now).stream().mapToLong(Loan::freeAt).reduce(now + rate.windowMillis(), Math::min);
    }

    private List<Loan> live(long now) {
        return new ArrayList<>(
                loans.stream().filter(loan -> loan.freeAt() > now).toList());
    }

    /** Permits that nobody else may use before {@code freeAt}. */
    public record Loan(String id, int permits, long freeAt) {}
}
