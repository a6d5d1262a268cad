package dev.deltagate.core.ledger;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import java.util.function.UnaryOperator;

/** Reads and updates each view's {@link ViewState}. */
public record ViewStates(Documents documents, Feed feed) {
    private static final int ATTEMPTS = 20;

    /** Also for a view that needs no ledger now: if it had a key before, sending would leave its entries stale. */
    public VersionedViewState read(View view) {
        return documents
                .get(folder(), view.name())
                .map(stored -> new VersionedViewState(view.name(), stored.revision(), decode(stored.text())))
                .orElseGet(() -> new VersionedViewState(view.name(), 0, ViewState.of(view)));
    }

    /** Stores the change, reapplied to a fresh read if another run got in between. */
    public VersionedViewState update(View view, VersionedViewState known, UnaryOperator<ViewState> change) {
        ViewState wanted = change.apply(known.state());
        VersionedViewState current = known;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            ViewState next = change.apply(current.state());
            if (next.generation() != wanted.generation() || !next.key().equals(wanted.key())) {
                break;
            }
            if (current.revision() == 0 ? !view.usesLedger() : next.equals(current.state())) {
                return current;
            }
            long revision = current.revision() + 1;
            if (documents.replace(folder(), new Documents.Document(view.name(), revision, Json.write(next), 0))) {
                return new VersionedViewState(view.name(), revision, next);
            }
            current = read(view);
            String content = current.state().content();
            if (!content.equals(known.state().content()) && !content.equals(wanted.content())) {
                break;
            }
        }
        throw new DeltagateException(
                DeltagateException.Kind.BUSY,
                "another run changed the settings of view " + view.name() + " meanwhile; run this one again");
    }

    private static ViewState decode(String json) {
        ViewState state = Json.read(ViewState.class, json);
        StoredFormat.check(state.version());
        return state;
    }

    private Documents.Folder folder() {
        return new Documents.Folder(feed.name(), "views");
    }
}
