package dev.deltagate.core.base;

/**
 * Everything that outlives a process, each with a version of its own. A release writes the newest version that it knows
 * and reads every one since the oldest. docs/architecture.md describes the formats.
 */
public enum StoredFormat {
    ENTRY(1, 2),
    HEAD(1, 1),
    DOCUMENT(1, 1),
    EMBEDDED_LEDGER(1, 2),
    VIEW_STATE(1, 2),
    SCOPE_STATE(1, 1),
    REPORT(1, 1),
    CHECK_TOKEN(1, 1),
    MESSAGE(1, 1),
    SENT_KEYS(1, 1),
    REMEMBERED_FLAGS(1, 1),
    UPLOAD(1, 2),
    UPLOAD_ORDER(1, 1),
    FEED_LEASE(1, 1),
    RATE_PERMITS(1, 1),
    /** Lives for one attempt at a run. An attempt that meets an older one fails, and the next starts afresh. */
    SPOOL(2, 2);

    private final int oldest;
    private final int version;

    StoredFormat(int oldest, int version) {
        this.oldest = oldest;
        this.version = version;
    }

    public int version() {
        return version;
    }

    public boolean reads(int found) {
        return found >= oldest && found <= version;
    }

    /** Refuses what a later release wrote, since misreading it could resend or delete everything. */
    public int check(int found) {
        if (!reads(found)) {
            throw DeltagateException.setup("the stored " + Labels.of(this) + " has format version " + found
                    + ", and this release reads " + version + (found > version ? "; upgrade deltagate" : ""));
        }
        return found;
    }

    /** A record or a map that is not empty as a JSON object, with {@code version} as its first member. */
    public String write(Object value) {
        return "{\"version\":" + version + "," + Json.write(value).substring(1);
    }

    /** The checked version of a JSON object. */
    public int versionOf(String json) {
        return check(Json.read(Stamp.class, json).version());
    }

    /** Reads a format whose versions all have one shape. */
    public <T> T read(Class<T> type, String json) {
        versionOf(json);
        return Json.read(type, json);
    }

    /** The member that every stored JSON object has. */
    public record Stamp(int version) {}
}
