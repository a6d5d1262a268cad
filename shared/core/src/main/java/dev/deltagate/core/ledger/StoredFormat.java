package dev.deltagate.core.ledger;

import dev.deltagate.core.base.DeltagateException;

/** The version that every stored entry, head and document carries. */
public final class StoredFormat {
    public static final int VERSION = 1;

    private StoredFormat() {}

    /** Refuses what a later release wrote, since misreading it could resend or delete everything. */
    public static void check(int version) {
        if (version != VERSION) {
            throw DeltagateException.setup("the ledger holds format version " + version + ", and this release reads "
                    + VERSION + "; upgrade deltagate");
        }
    }
}
