package dev.deltagate.core.internal.plan;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Verdict;
import java.time.Duration;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Decides what follows from an intent and a stored entry. It is pure, and both plan and apply decide through it. */
public final class Classifier {
    /** The reason given for a duplicate in a time window. */
    public static final String SEEN_IN_WINDOW = "already passed within the dedupe window";

    private final View view;
    private final Edition edition;
    private final @Nullable Edition previous;
    private final ToLongFunction<Key> snapshots;
    private final long ttlSeconds;
    private final long windowSeconds;

    /**
     * Decides for entries of one edition.
     *
     * @param previous the edition that the run migrates from, if it does
     * @param snapshots the run's number among the snapshots of a key's scope
     */
    public Classifier(View view, Edition edition, @Nullable Edition previous, ToLongFunction<Key> snapshots) {
        this.view = view;
        this.edition = edition;
        this.previous = previous;
        this.snapshots = snapshots;
        this.ttlSeconds = seconds(view.ttl());
        this.windowSeconds = seconds(view.window());
    }

    /** For work that is no snapshot and no migration. */
    public Classifier(View view, Edition edition) {
        this(view, edition, null, key -> 0);
    }

    /**
     * Classifies one key.
     *
     * @param found the stored entry, even if it has expired
     * @param sequence that of the claim under which the step would be taken
     */
    public Transition classify(Key key, Intent intent, @Nullable Entry found, long now, long sequence) {
        Entry stored = found == null || found.expiredAt(now) ? null : found;
        if (windowSeconds > 0) {
            return inWindow(intent, stored, now, sequence);
        }
        return switch (intent.kind()) {
            case RECORD, CHECK -> record(key, intent, stored, now, sequence);
            case COMMIT -> commit(key, intent, stored, now);
            case PRESENT -> stored == null ? Transition.UNCHANGED : tidy(stored, 0);
            case UNSURE -> stored == null ? Transition.UNCHANGED : tidy(stored, stored.missingSince());
            case ABSENT -> stored != null ? absent(key, stored, now) : purge(found);
            case GONE -> stored != null ? Transition.write(Verdict.DELETED, null) : purge(found);
            case CHECK_GONE ->
                stored != null
                        ? Transition.write(Verdict.DELETED, mark(key, null, now).stamped(sequence))
                        : purge(found);
            case FORGET -> purge(found);
            case RESEND ->
                Transition.silently(
                        new Entry(Bytes.EMPTY, edition.number(), expiry(key, now), 0, 0, true, Bytes.EMPTY));
            case RESEND_STORED -> stored != null ? Transition.silently(mark(key, stored, now)) : purge(found);
            case DOUBT, REOPEN -> Transition.silently(mark(key, stored, now));
        };
    }

    /** The entry that counts for a key which was in doubt under the claim {@code sequence}. */
    public @Nullable Entry doubted(Key key, @Nullable Entry found, long now, long sequence) {
        Transition step = classify(key, Intent.of(Intent.Kind.DOUBT), found, now, sequence);
        return step.writes() ? step.entry() : found;
    }

    /**
     * The sequence that a message's id comes from: its own claim's, unless it retries an order within a window of the
     * last attempt whose outcome is unknown.
     */
    public long firstAttempt(@Nullable Entry stored, long sequence) {
        if (windowSeconds == 0 || stored == null || stored.stamp() == 0) {
            return sequence;
        }
        return stored.expiredAt(sequence + windowSeconds * 1000) ? sequence : stored.stamp();
    }

    /** Whether the entry says what the target holds, so that a record which differs from it has really changed. */
    public boolean trusts(Entry stored) {
        return edition.trusts(stored) || (previous != null && previous.trusts(stored));
    }

    /** The epoch second by which whatever is written in the next hour will have expired. */
    public long horizon(long now) {
        long kept = windowSeconds > 0 ? windowSeconds : 2 * ttlSeconds;
        return kept == 0 ? Long.MAX_VALUE : now / 1000 + kept + 3600;
    }

    private Transition record(Key key, Intent intent, @Nullable Entry stored, long now, long sequence) {
        if (stored != null && unchanged(intent, stored)) {
            boolean outdated = stored.edition() != edition.number();
            boolean stale = dueForRenewal(stored, now)
                    || stored.missingSince() != 0
                    || (outdated && previous != null)
                    || (view.trackFields() && (outdated || stored.fields().isEmpty()));
            return stale ? Transition.silently(entry(key, intent, now).stamped(stored.stamp())) : Transition.UNCHANGED;
        }
        // After a check the caller may or may not write, so only its token can bring a fingerprint back.
        Entry next =
                intent.kind() == Intent.Kind.CHECK ? mark(key, null, now).stamped(sequence) : entry(key, intent, now);
        return Transition.write(stored == null ? Verdict.NEW : Verdict.CHANGED, next);
    }

    /** A migration sends what differs under the old settings, even where the new ones would overlook it. */
    private boolean unchanged(Intent intent, Entry stored) {
        if (previous != null && previous.trusts(stored)) {
            return previous.matches(stored, intent.previous());
        }
        return edition.matches(stored, intent.fingerprint());
    }

    private Transition commit(Key key, Intent intent, @Nullable Entry stored, long now) {
        if (stored == null || stored.stamp() != intent.stamp()) {
            // The token is superseded, but its holder may have been the last to write.
            return Transition.silently(mark(key, stored, now));
        }
        if (intent.fingerprint().isEmpty()) {
            // The caller deleted the record.
            return Transition.silently(null);
        }
        // The token's fingerprint is of the edition that it was checked under.
        var written = new Entry(
                intent.fingerprint(),
                stored.edition(),
                expiry(key, now),
                intent.stamp(),
                stored.missingSince(),
                false,
                intent.fields());
        return stored.resend() ? Transition.silently(written) : Transition.UNCHANGED;
    }

    private Transition absent(Key key, Entry stored, long now) {
        long snapshot = snapshots.applyAsLong(key);
        long since = missingSince(stored) == 0 ? snapshot : stored.missingSince();
        if (stored.named() || snapshot - since + 1 >= view.deleteAfter()) {
            return Transition.write(Verdict.DELETED, null);
        }
        return stored.edition() < edition.trustedFrom()
                ? Transition.silently(mark(key, stored, now).missing(since))
                : tidy(stored, since);
    }

    /** An outdated entry's count starts again, since snapshots under another key may have had the record meanwhile. */
    private long missingSince(Entry stored) {
        return stored.edition() < requireNonNullElse(previous, edition).trustedFrom() ? 0 : stored.missingSince();
    }

    /** A writer whose clock is behind ours would take an expired entry for a live one. */
    private static Transition purge(@Nullable Entry expired) {
        return expired == null ? Transition.UNCHANGED : Transition.silently(null);
    }

    /** Unless the view has a TTL, its entries keep none, since one that expired would never yield its delete. */
    private Transition tidy(Entry stored, long missingSince) {
        long expires = ttlSeconds == 0 ? 0 : stored.expires();
        return stored.missingSince() == missingSince && stored.expires() == expires
                ? Transition.UNCHANGED
                : Transition.silently(stored.missing(missingSince).expiring(expires));
    }

    private Transition inWindow(Intent intent, @Nullable Entry stored, long now, long sequence) {
        if (intent.kind() == Intent.Kind.REOPEN) {
            return Transition.silently(Entry.RESEND.stamped(intent.stamp()).expiring(windowEnd(now) + windowSeconds));
        }
        if (stored != null && !stored.resend()) {
            return intent.isRow() ? Transition.DUPLICATE : Transition.UNCHANGED;
        }
        Entry passed = Entry.of(intent.fingerprint()).expiring(windowEnd(now));
        return switch (intent.kind()) {
            case RECORD -> Transition.write(Verdict.NEW, passed);
            case CHECK ->
                Transition.write(Verdict.NEW, stored != null ? stored : Entry.RESEND.expiring(windowEnd(now)));
            case COMMIT -> Transition.silently(passed);
            // Kept for two windows: a retry at the end of the first may fail too, and the next must find the stamp.
            default ->
                Transition.silently(Entry.RESEND
                        .stamped(firstAttempt(stored, sequence))
                        .expiring(windowEnd(sequence) + windowSeconds));
        };
    }

    private long windowEnd(long epochMillis) {
        return (epochMillis + 999) / 1000 + windowSeconds;
    }

    private Entry entry(Key key, Intent intent, long now) {
        return new Entry(intent.fingerprint(), edition.number(), expiry(key, now), 0, 0, false, intent.fields());
    }

    private Entry mark(Key key, @Nullable Entry stored, long now) {
        long missingSince = stored == null ? 0 : missingSince(stored);
        boolean named = stored != null && stored.named();
        return new Entry(Bytes.EMPTY, edition.number(), expiry(key, now), 0, missingSince, named, Bytes.EMPTY);
    }

    private boolean dueForRenewal(Entry stored, long now) {
        return ttlSeconds == 0 ? stored.expires() != 0 : stored.expires() * 1000 - now < ttlSeconds * 1000;
    }

    /** The slack past the TTL spares most renewals. It differs by key, so that they do not all fall on one night. */
    private long expiry(Key key, long now) {
        long half = (ttlSeconds + 1) / 2;
        return ttlSeconds == 0 ? 0 : now / 1000 + ttlSeconds + half + half * (key.hashCode() & 0xFFFF) / 0x10000;
    }

    private static long seconds(@Nullable Duration duration) {
        return duration == null ? 0 : duration.toSeconds();
    }
}
