package dev.deltagate.core.ledger;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;

/**
 * A view's state as a run found it.
 *
 * @param revision 0 if none is stored yet
 */
public record VersionedViewState(String view, long revision, ViewState state) {
    /** Where the view's entries are now. */
    public Keyspace stored(Feed feed) {
        return new Keyspace(feed.name(), view, state.generation());
    }

    /** Where a run with the feed's present settings puts them. */
    public Keyspace space(Feed feed) {
        return new Keyspace(feed.name(), view, state.adopting(feed.view(view)).generation());
    }

    public long snapshotNumber(Feed feed, String runId) {
        return state.adopting(feed.view(view)).snapshot().numberOf(runId);
    }

    public boolean settingsDiffer(View present) {
        return !state.adopting(present).equals(state);
    }

    /** Whether the apply of a newer upload has begun. */
    public boolean overtaken(String arrival) {
        return !arrival.isEmpty() && arrival.compareTo(state.newest()) < 0;
    }
}
