package dev.deltagate.core.report;

import dev.deltagate.core.base.Labels;

/** How a run ended. */
public enum Status {
    APPLIED,
    PREVIEWED,
    HELD,
    SUPERSEDED,
    FAILED;

    /** The spelling in reports. */
    @Override
    public String toString() {
        return Labels.of(this);
    }
}
