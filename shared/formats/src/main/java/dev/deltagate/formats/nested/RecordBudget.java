package dev.deltagate.formats.nested;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.UnlocatedError;

/** Stops a nested record while it is being built, before it can fill the heap. It throws {@link UnlocatedError}. */
public final class RecordBudget {
    /** A small value takes about a hundred bytes of heap, however few it took in the file. */
    private static final int BYTES_PER_VALUE = 16;

    private final int limit;
    private long characters;
    private int values;

    public RecordBudget(int limit) {
        this.limit = limit;
    }

    public void reset() {
        characters = 0;
        values = 0;
    }

    /** Counts a value, which lies inside {@code depth} others. */
    public void value(int depth) {
        if (depth > Limits.NESTING) {
            throw UnlocatedError.limit("values are nested deeper than the limit of " + Limits.NESTING);
        }
        if (++values > limit / BYTES_PER_VALUE) {
            throw UnlocatedError.limit("a record has more than the limit of " + limit / BYTES_PER_VALUE + " values");
        }
    }

    public String text(String text) {
        text(text.length());
        return text;
    }

    public void text(int length) {
        characters += length;
        if (characters > limit) {
            throw UnlocatedError.limit("a record is larger than the limit of " + (limit >> 20) + " MiB");
        }
    }
}
