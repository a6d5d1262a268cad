package dev.deltagate.core.internal.work;

import dev.deltagate.core.bytes.Bytes;

/**
 * What a caller has to say about one key, whatever the ledger holds.
 *
 * @param fields the record's per-field digests, if tracked
 * @param stamp the sequence in a token that is being committed
 */
public record Intent(Kind kind, Bytes fingerprint, Bytes fields, long stamp) {
    public static Intent of(Kind kind) {
        return of(kind, Bytes.EMPTY);
    }

    public static Intent of(Kind kind, Bytes fingerprint) {
        return new Intent(kind, fingerprint, Bytes.EMPTY, 0);
    }

    /** Whether the intent stands for a row of the input, which gets a verdict. */
    public boolean isRow() {
        return kind == Kind.RECORD || kind == Kind.CHECK;
    }

    /** The things to be said. */
    public enum Kind {
        /** The target should hold this record. */
        RECORD,
        /** The same, but the caller writes to the target itself. */
        CHECK,
        /** The caller did write the record that it checked. */
        COMMIT,
        /** The snapshot has the key, in a row that was set aside. */
        PRESENT,
        /** The snapshot lacks the key. */
        ABSENT,
        /** The snapshot seems to lack the key, but a malformed row may hold it. */
        UNSURE,
        /** A user named the key for resending. */
        RESEND,
        /** Resend the key if it is stored. */
        RESEND_STORED,
        /** Nobody knows what the target holds. */
        DOUBT
    }
}
