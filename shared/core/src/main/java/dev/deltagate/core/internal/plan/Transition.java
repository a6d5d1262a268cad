package dev.deltagate.core.internal.plan;

import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.report.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, and what the ledger should then hold.
 *
 * @param entry if {@code writes}: the entry to put, or null to delete
 */
public record Transition(
        Verdict verdict, boolean writes, @Nullable Entry entry) {
    static final Transition UNCHANGED = new Transition(Verdict.UNCHANGED, false, null);
    static final Transition DUPLICATE = new Transition(Verdict.DUPLICATE, false, null);

    static Transition write(Verdict verdict, @Nullable Entry entry) {
        return new Transition(verdict, true, entry);
    }

    /** A write that sends nothing. */
    static Transition silently(@Nullable Entry entry) {
        return write(Verdict.UNCHANGED, entry);
    }
}
