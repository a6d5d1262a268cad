package dev.deltagate.core.ledger;

/**
 * What a {@link ViewState} knows of a view's snapshots, for one scope of a view that has them. Stored as JSON.
 *
 * @param edition the number of the one that its last snapshot was applied under
 */
public record ScopeState(String newest, ViewState.Snapshot snapshot, int edition, LastExport export) {
    /** A scope that has had no snapshot counts on from the view's, so that a key's absences carry over. */
    static ScopeState first(ViewState view) {
        return new ScopeState(
                "",
                new ViewState.Snapshot(view.snapshot().number(), ""),
                view.edition().number(),
                LastExport.NONE);
    }

    /** Whether the apply of a newer upload has begun. */
    public boolean overtaken(String arrival) {
        return !arrival.isEmpty() && arrival.compareTo(newest) < 0;
    }

    public ScopeState begun(String arrival) {
        return overtaken(arrival) || arrival.isEmpty() ? this : new ScopeState(arrival, snapshot, edition, export);
    }
}
