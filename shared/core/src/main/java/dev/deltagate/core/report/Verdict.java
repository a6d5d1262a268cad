package dev.deltagate.core.report;

import dev.deltagate.core.base.Labels;

/** What became of a record in a view. Only a key that left a snapshot or a filter is {@link #DELETED}. */
public enum Verdict {
    NEW,
    CHANGED,
    UNCHANGED,
    DUPLICATE,
    REJECTED,
    DELETED,
    FILTERED,
    /** A record's further row. */
    GROUPED;

    private final String label = Labels.of(this);

    /** Whether a record with this verdict goes to the target. */
    public boolean isChange() {
        return this == NEW || this == CHANGED || this == DELETED;
    }

    /** The spelling in messages and reports. */
    @Override
    public String toString() {
        return label;
    }
}
