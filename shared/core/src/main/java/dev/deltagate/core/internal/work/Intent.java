package dev.deltagate.core.internal.work;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;

/**
 * What a caller has to say about one key, whatever the ledger holds.
 *
 * @param previous in a migration, the record's fingerprint under the stored settings and columns
 * @param fields the record's per-field digests, if tracked
 * @param stamp the sequence in a token that is being committed
 */
public record Intent(Kind kind, Bytes fingerprint, Bytes previous, Bytes fields, long stamp) {
    public static Intent commit(Bytes fingerprint, Bytes fields, long stamp) {
        return new Intent(Kind.COMMIT, fingerprint, Bytes.EMPTY, fields, stamp);
    }

    /** What a run has to say about one of its records. */
    public static Intent ofRow(Run run, Bytes fingerprint, Bytes previous) {
        return new Intent(run.mode() == Mode.CHECK ? Kind.CHECK : Kind.RECORD, fingerprint, previous, Bytes.EMPTY, 0);
    }

    public static Intent of(Kind kind) {
        return new Intent(kind, Bytes.EMPTY, Bytes.EMPTY, Bytes.EMPTY, 0);
    }

    public static Intent reopen(long stamp) {
        return new Intent(Kind.REOPEN, Bytes.EMPTY, Bytes.EMPTY, Bytes.EMPTY, stamp);
    }

    public Intent tracking(Bytes digests) {
        return new Intent(kind, fingerprint, previous, digests, stamp);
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
        /** The snapshot seems to lack the key, but a row without a readable key may hold it. */
        UNSURE,
        /** The key is certainly gone: its row fails the filter, or a baseline lacks it. */
        GONE,
        /** The same, but the caller deletes it in the target itself. */
        CHECK_GONE,
        /** The key never was a record's, and nothing is to be sent for it. */
        FORGET,
        /** A user named the key for resending. */
        RESEND,
        /** Resend the key if it is stored. */
        RESEND_STORED,
        /** Let a record through its time window again, with the id that {@code stamp} gave it. */
        REOPEN,
        /** Nobody knows what the target holds. */
        DOUBT
    }
}
