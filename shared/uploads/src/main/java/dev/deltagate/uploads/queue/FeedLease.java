package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Scheduler;

/**
 * The right to run a feed's uploads, which is renewed while someone works. The steps of one execution share it under
 * one owner's name, so it lapses by itself however a function or an execution ends. Thread-safe.
 */
public final class FeedLease implements AutoCloseable {
    static final long RENEWAL_MILLIS = 10_000;
    static final long FUNCTION_MILLIS = 60_000;
    /** Outlasts the longest pause between two tries of a step. */
    static final long EXECUTION_MILLIS = 180_000;
    /** How long a holder works on without a renewal. A request that it has begun lands before the lease ends. */
    private static final long TRUSTED_MILLIS = 40_000;

    private final FeedLeases leases;
    private final String feed;
    private final Scheduler.Timer renewals;
    private String owner;
    private long leaseMillis;
    private volatile long trustedUntil;

    FeedLease(FeedLeases leases, String feed, String owner, long leaseMillis, long since) {
        this.leases = leases;
        this.feed = feed;
        this.owner = owner;
        this.leaseMillis = leaseMillis;
        this.trustedUntil = since + TRUSTED_MILLIS;
        this.renewals = leases.scheduler().every(RENEWAL_MILLIS, this::renewQuietly);
    }

    /** Throws {@link Lost} unless it is safe to go on. Mostly costs no request. */
    public void check() {
        if (leases.scheduler().now() >= trustedUntil) {
            confirm();
        }
    }

    /** Throws {@link Lost} unless the table shows the lease as this holder's. */
    public void confirm() {
        if (!renew()) {
            throw new Lost(feed);
        }
    }

    /** Renames the holder, so that an execution's steps can join it. */
    public synchronized void share(String name) {
        if (!pass(name, leases.scheduler().now() + EXECUTION_MILLIS)) {
            throw new Lost(feed);
        }
        owner = name;
        leaseMillis = EXECUTION_MILLIS;
    }

    public synchronized void giveUp() {
        pass("", 0);
        trustedUntil = 0;
    }

    /** Gives it up while other steps may still be at work, so it stays shut until all of them have noticed. */
    public synchronized void revoke() {
        pass("", leases.scheduler().now() + FUNCTION_MILLIS);
        trustedUntil = 0;
    }

    /** Stops renewing. Unless it was given up, the lease is taken until it ends. */
    @Override
    public void close() {
        renewals.close();
    }

    private synchronized boolean renew() {
        long now = leases.scheduler().now();
        boolean held = pass(owner, now + leaseMillis);
        trustedUntil = held ? now + TRUSTED_MILLIS : 0;
        return held;
    }

    private void renewQuietly() {
        try {
            renew();
        } catch (DeltagateException e) {
            leases.observer().trouble("renewing the lease of feed " + feed, e);
        }
    }

    private boolean pass(String next, long until) {
        return leases.pass(feed, owner, new FeedLeases.Holder(next, until));
    }

    /** Not a {@link DeltagateException}, whose failed report could replace the new holder's. */
    public static final class Lost extends RuntimeException {
        public Lost(String feed) {
            super("this attempt no longer has the lease of feed " + feed + "; the run's report says how it ended");
        }
    }
}
