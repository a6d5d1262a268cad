package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.SharedDocument;
import dev.deltagate.core.runtime.Scheduler;
import java.util.Optional;

/** Hands out each feed's {@link FeedLease}. Thread-safe. */
public record FeedLeases(Documents documents, Scheduler scheduler, UploadObserver observer) {

    /** Empty if someone else has it. */
    public Optional<FeedLease> take(String feed) {
        long now = scheduler.now();
        var mine = new Holder(Long.toHexString(scheduler.random()), now + FeedLease.FUNCTION_MILLIS);
        boolean taken = document(feed)
                .update(holder -> holder.until() > now ? holder : mine)
                .equals(mine);
        return taken
                ? Optional.of(new FeedLease(this, feed, mine.owner(), FeedLease.FUNCTION_MILLIS, now))
                : Optional.empty();
    }

    /** For a step of the execution that was given the lease. Empty if it is no longer the execution's. */
    public Optional<FeedLease> join(String feed, String owner) {
        long now = scheduler.now();
        return !owner.isEmpty() && pass(feed, owner, new Holder(owner, now + FeedLease.EXECUTION_MILLIS))
                ? Optional.of(new FeedLease(this, feed, owner, FeedLease.EXECUTION_MILLIS, now))
                : Optional.empty();
    }

    public boolean isFree(String feed) {
        return document(feed).read().value().until() <= scheduler.now();
    }

    /** Returns false if the lease is not this owner's to pass on or renew. */
    boolean pass(String feed, String owner, Holder next) {
        Holder after = document(feed).update(holder -> {
            // Of an execution's parallel steps, one renews for all.
            boolean fresh = next.owner().equals(owner) && holder.until() > next.until() - FeedLease.RENEWAL_MILLIS / 2;
            return holder.owner().equals(owner) && !fresh ? next : holder;
        });
        return after.owner().equals(next.owner());
    }

    private SharedDocument<Holder> document(String feed) {
        var place = new SharedDocument.Place(new Documents.Folder(feed, "turn"), "turn", 0);
        return SharedDocument.of(documents, scheduler, place, StoredFormat.FEED_LEASE, new Holder("", 0));
    }

    /** The stored form. */
    public record Holder(String owner, long until) {}
}
