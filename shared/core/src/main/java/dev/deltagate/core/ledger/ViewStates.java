package dev.deltagate.core.ledger;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.SharedDocument.Revision;
import dev.deltagate.core.runtime.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Reads and updates each view's {@link ViewState}. */
public record ViewStates(Documents documents, Scheduler scheduler, Feed feed) {
    private static final int MOST_STATES = 1_000;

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
            if (!current.sameEditions(known.state()) && !current.sameEditions(wanted)) {
                throw DeltagateException.busy(
                        "another run changed the settings of view " + view.name() + " meanwhile; run this one again");
            }
            return change.apply(current);
        });
        return new VersionedViewState(view.name(), stored.number(), stored.value());
    }

    /** For a snapshot view that has never run: the views of the feed's last snapshot that have left the feed file. */
    public List<String> replacedBy(VersionedViewState known) {
        if (known.revision() > 0 || !feed.view(known.view()).snapshot()) {
            return List.of();
        }
        var byRun = new TreeMap<String, List<String>>();
        for (Documents.Document stored : documents.list(folder(), Documents.Order.ASCENDING, MOST_STATES)) {
            byRun.computeIfAbsent(ViewState.fromJson(stored.text()).snapshot().run(), run -> new ArrayList<>())
                    .add(stored.name());
        }
        byRun.remove("");
        List<String> last = byRun.isEmpty() ? List.of() : byRun.lastEntry().getValue();
        return last.stream()
                .filter(name ->
                        feed.views().stream().noneMatch(view -> view.name().equals(name)))
                .toList();
    }

    /** Whether any view of a feed of this name has run. */
    public boolean any() {
        return !documents.list(folder(), Documents.Order.ASCENDING, 1).isEmpty();
    }

    /** The document of one scope, which expires when the last of the scope's entries must have. */
    public SharedDocument<ScopeState> scope(VersionedViewState known, int generation, String scope) {
        Duration ttl = feed.view(known.view()).ttl();
        long expires = ttl == null ? 0 : scheduler.now() / 1000 + 2 * ttl.toSeconds() + 1;
        var place = new SharedDocument.Place(
                new Documents.Folder(feed.name(), "scopes/" + known.view()),
                Digests.sha256(generation + "/" + scope),
                expires);
        return SharedDocument.of(
                documents, scheduler, place, StoredFormat.SCOPE_STATE, ScopeState.first(known.state()));
    }

    private Documents.Folder folder() {
        return new Documents.Folder(feed.name(), "views");
    }

    private SharedDocument<ViewState> document(View view) {
        var place = new SharedDocument.Place(folder(), view.name(), 0);
        return new SharedDocument<>(
                documents, scheduler, place, StoredFormat.VIEW_STATE, ViewState::fromJson, ViewState.of(view));
    }
}
