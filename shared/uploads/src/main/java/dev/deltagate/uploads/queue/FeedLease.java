package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.StoredFormat;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.uploads.Site;
import java.util.Optional;

/**
 * The right to run a feed's files: a lease that is renewed while someone works. The steps of one execution share it
 * under one owner's name, so it lapses by itself however a function or an execution ends. Thread-safe.
 */
public final class FeedLease implements AutoCloseable {
    private static final String NAME = "turn";
    private static final long RENEWAL_MILLIS = 10_000;
    /** How long a holder works on without a renewal. A request that it has begun lands before the lease ends. */
    private static final long TRUSTED_MILLIS = 40_000;

    private static final long FUNCTION_LEASE_MILLIS = 60_000;
    /** Outlasts the longest pause between two tries of a step. */
    private static final long EXECUTION_LEASE_MILLIS = 180_000;

    private final Site site;
    private final String feed;
    private final Scheduler.Timer renewals;
    private String owner;
    private long leaseMillis;
    private volatile long trustedUntil;

    private FeedLease(Site site, String feed, String owner, long leaseMillis) {
        this.site = site;
        this.feed = feed;
        this.owner = owner;
        this.leaseMillis = leaseMillis;
        this.renewals = site.scheduler().every(RENEWAL_MILLIS, this::renewQuietly);
    }

    /** Empty if someone else has it. */
    public static Optional<FeedLease> take(Site site, String feed) {
        long now = site.now();
        Stored stored = read(site, feed);
        String owner = Long.toHexString(site.scheduler().random());
        if (stored.lease().until() > now || !write(site, feed, stored, owner, now + FUNCTION_LEASE_MILLIS)) {
            return Optional.empty();
        }
        var turn = new FeedLease(site, feed, owner, FUNCTION_LEASE_MILLIS);
        turn.trustedUntil = now + TRUSTED_MILLIS;
        return Optional.of(turn);
    }

    /** For a step of the execution that was given the turn. Empty if it is no longer the execution's. */
    public static Optional<FeedLease> join(Site site, String feed, String owner) {
        if (owner.isEmpty()) {
            return Optional.empty();
        }
        var turn = new FeedLease(site, feed, owner, EXECUTION_LEASE_MILLIS);
        boolean held = false;
        try {
            held = turn.renew();
            return held ? Optional.of(turn) : Optional.empty();
        } finally {
            if (!held) {
                turn.close();
            }
        }
    }

    public static boolean isFree(Site site, String feed) {
        return read(site, feed).lease().until() <= site.now();
    }

    /** Throws {@link Lost} unless it is safe to go on. Mostly costs no request. */
    public void check() {
        if (site.now() >= trustedUntil) {
            confirm();
        }
    }

    /** Throws {@link Lost} unless the table shows the turn as this holder's. */
    public void confirm() {
        if (!renew()) {
            throw new Lost(feed);
        }
    }

    /** Renames the holder, so that an execution's steps can join it. */
    public synchronized void share(String name) {
        if (!pass(name, site.now() + EXECUTION_LEASE_MILLIS)) {
            throw new Lost(feed);
        }
        owner = name;
        leaseMillis = EXECUTION_LEASE_MILLIS;
    }

    public synchronized void giveUp() {
        pass("", 0);
        trustedUntil = 0;
    }

    /** Gives it up while other steps may still be at work, so it stays shut until all of them have noticed. */
    public synchronized void revoke() {
        pass("", site.now() + FUNCTION_LEASE_MILLIS);
        trustedUntil = 0;
    }

    /** Stops renewing. Unless it was given up, the turn is taken until its lease ends. */
    @Override
    public void close() {
        renewals.close();
    }

    private synchronized boolean renew() {
        long now = site.now();
        boolean held = pass(owner, now + leaseMillis);
        trustedUntil = held ? now + TRUSTED_MILLIS : 0;
        return held;
    }

    private void renewQuietly() {
        try {
            renew();
        } catch (DeltagateException e) {
            site.watcher().trouble("renewing the turn of feed " + feed, e);
        }
    }

    /** Returns false if the turn is someone else's. */
    private boolean pass(String next, long until) {
        while (true) {
            Stored stored = read(site, feed);
            if (!stored.lease().owner().equals(owner)) {
                return false;
            }
            // Of an execution's parallel steps, one renews for all.
            boolean fresh = next.equals(owner) && stored.lease().until() > until - RENEWAL_MILLIS / 2;
            if (fresh || write(site, feed, stored, next, until)) {
                return true;
            }
        }
    }

    private static Stored read(Site site, String feed) {
        Stored stored = site.documents()
                .get(new Folder(feed, NAME), NAME)
                .map(it -> new Stored(it.revision(), Json.read(Lease.class, it.text())))
                .orElse(new Stored(0, new Lease(StoredFormat.VERSION, "", 0)));
        StoredFormat.check(stored.lease().version());
        return stored;
    }

    private static boolean write(Site site, String feed, Stored before, String owner, long until) {
        String json = Json.write(new Lease(StoredFormat.VERSION, owner, until));
        return site.documents().replace(new Folder(feed, NAME), new Document(NAME, before.revision() + 1, json, 0));
    }

    /** The stored form. */
    public record Lease(int version, String owner, long until) {}

    private record Stored(long revision, Lease lease) {}

    /** Not a {@link DeltagateException}, whose failed report could replace the new holder's. */
    public static final class Lost extends RuntimeException {
        public Lost(String feed) {
            super("this attempt no longer has the turn of feed " + feed + "; the run's report says how it ended");
        }
    }
}
