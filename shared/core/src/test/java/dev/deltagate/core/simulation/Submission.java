package dev.deltagate.core.simulation;

import dev.deltagate.core.run.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a user asks for, and what the invariants need to know of how it went. */
final class Submission {
    final List<Product> rows;
    final long start;
    long end = Long.MAX_VALUE;

    /** Null unless it is a file or a page. */
    @Nullable
    Run run;

    /** Whether it has a row without a readable key. */
    boolean unreadable;
    /** Whether it is a file whose rows are all malformed, which must fail. */
    boolean hopeless;
    /** The run that it asks to have sent again, if any. */
    @Nullable
    String repeats;
    /** Null unless the feed's settings change during the schedule. */
    @Nullable
    Settings settings;
    /** Whether it, or one of its steps, crashed or failed. */
    boolean failed;
    /** Whether an earlier call has just met a fault, so that a request of that call may land during this one. */
    boolean afterFailure;

    /** Whether it has a deadline. */
    boolean hurried;

    /** Whether any of its requests met a fault. */
    boolean disturbed;

    /** Whether the sink refused any of its messages. */
    boolean refused;

    /** Whether anything else was going on at any time during it. */
    boolean overlapped;

    /** The messages that the sink acknowledged. */
    int sent;

    private final int number;

    Submission(int number, List<Product> rows, long start) {
        this.number = number;
        this.rows = rows;
        this.start = start;
    }

    boolean has(String sku) {
        return rows.stream().anyMatch(row -> row.sku().equals(sku));
    }

    boolean running() {
        return end == Long.MAX_VALUE;
    }

    @Override
    public String toString() {
        return "#" + number;
    }
}
