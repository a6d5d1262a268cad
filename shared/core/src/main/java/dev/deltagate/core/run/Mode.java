package dev.deltagate.core.run;

import dev.deltagate.core.base.Labels;

/** What a run does with its plan. */
public enum Mode {
    /** Sends and stores, unless held. */
    APPLY,
    /** Sends to no target and stores nothing. */
    DRY_RUN,
    /** Stores without sending, past any hold. */
    BASELINE,
    /** Sends and stores, past any hold. */
    FORCE,
    /** Sends what differs under the stored settings and columns, and adopts the input under the present ones. */
    MIGRATE,
    /** For pages: sends nothing, and hands out a token per change for the caller to commit. */
    CHECK;

    public boolean sends() {
        return this == APPLY || this == FORCE || this == MIGRATE;
    }

    public boolean passesHolds() {
        return this == BASELINE || this == FORCE;
    }

    /** The spelling in reports. */
    @Override
    public String toString() {
        return Labels.of(this);
    }
}
