package dev.deltagate.core.ledger;

import dev.deltagate.core.feed.Feed;

/**
 * A view's state as a run found it.
 *
 * @param revision 0 if none is stored yet
 */
public record VersionedViewState(String view, long revision, ViewState state) {
    /** Where the view's entries are now. */
    public Keyspace stored(Feed feed) {
        return state.edition().space(feed, view);
    }

    /** Whether the apply of a newer upload has begun. */
    public boolean overtaken(String arrival) {
        return !arrival.isEmpty() && arrival.compareTo(state.newest()) < 0;
    }
}
