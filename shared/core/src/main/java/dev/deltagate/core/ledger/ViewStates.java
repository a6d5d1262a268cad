package dev.deltagate.core.ledger;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.SharedDocument.Revision;
import dev.deltagate.core.runtime.Scheduler;
import java.util.function.UnaryOperator;

/** Reads and updates each view's {@link ViewState}. */
public record ViewStates(Documents documents, Scheduler scheduler, Feed feed) {
    /** Also for a view that needs no ledger now: if it had a key before, sending would leave its entries stale. */
    public VersionedViewState read(View view) {
        Revision<ViewState> stored = document(view).read();
        return new VersionedViewState(view.name(), stored.number(), stored.value());
    }

    /** Stores the change, unless another run has given the view other settings since it was read. */
    public VersionedViewState update(View view, VersionedViewState known, UnaryOperator<ViewState> change) {
        if (known.revision() == 0 && !view.usesLedger()) {
            return known;
        }
        ViewState wanted = change.apply(known.state());
        Revision<ViewState> stored = document(view).update(new Revision<>(known.revision(), known.state()), current -> {
            ViewState next = change.apply(current);
            if (next.generation() != wanted.generation()
                    || !(current.sameSettings(known.state()) || current.sameSettings(wanted))) {
                throw DeltagateException.busy(
                        "another run changed the settings of view " + view.name() + " meanwhile; run this one again");
            }
            return next;
        });
        return new VersionedViewState(view.name(), stored.number(), stored.value());
    }

    private SharedDocument<ViewState> document(View view) {
        var place = new SharedDocument.Place(new Documents.Folder(feed.name(), "views"), view.name(), 0);
        return new SharedDocument<>(
                documents, scheduler, place, StoredFormat.VIEW_STATE, ViewState::fromJson, ViewState.of(view));
    }
}
