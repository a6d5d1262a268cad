package dev.deltagate.core.ledger;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.feed.Feed;

/**
 * A view's settings from one change of them to the next. Each entry names the edition that made it, since a fingerprint
 * made under other settings can match a record by accident.
 *
 * @param generation the {@link Keyspace} of its key
 * @param trustedFrom the first of the editions in a row, up to this one, whose fingerprints are evidence under it
 */
public record Edition(int number, FingerprintSettings settings, int generation, int trustedFrom) {
    /** Whether a record with this fingerprint is known to be what the target holds. */
    public boolean matches(Entry entry, Bytes fingerprint) {
        return trusts(entry) && entry.fingerprint().equals(fingerprint);
    }

    /** Whether the entry says what the target holds. If not, its key is owed. */
    public boolean trusts(Entry entry) {
        return !entry.resend() && entry.edition() >= trustedFrom && entry.edition() <= number;
    }

    public Keyspace space(Feed feed, String view) {
        return new Keyspace(feed.name(), view, generation);
    }
}
