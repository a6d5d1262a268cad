package dev.deltagate.core.internal.plan;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.ledger.FingerprintSettings;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.ledger.ViewState;
import java.util.ArrayList;
import java.util.List;

/** The third step: finds what should stop one view's plan from being applied. */
public final class Holds {
    private final RunContext context;
    private final Parts parts;
    private final VersionedViewState known;
    private final View view;
    private final Tally tally;
    private final boolean deleting;
    private long stored = -1;

    public Holds(RunContext context, Parts parts, VersionedViewState known, Tally tally) {
        this.context = context;
        this.parts = parts;
        this.known = known;
        this.view = context.run().feed().view(known.view());
        this.tally = tally;
        this.deleting = context.run().deletesIn(view);
    }

    /** The causes, if any. Nothing holds a view whose ledger is empty. */
    public List<String> causes() {
        var causes = new ArrayList<String>();
        if (known.settingsDiffer(view)) {
            causes.add(settings());
        } else {
            checkChanges(causes);
        }
        if (deleting) {
            checkSnapshot(causes);
        }
        if (view.keyed() && known.overtaken(context.run().arrival())) {
            causes.add("the file arrived after a newer one was applied, and could undo its changes");
        }
        return causes.isEmpty() || stored() == 0 ? List.of() : causes;
    }

    private String settings() {
        FingerprintSettings was = known.state().settings();
        FingerprintSettings now = FingerprintSettings.of(view);
        if (!was.sameKey(now)) {
            return "the key changed: the ledger was built with " + was.describeKey() + ", and the feed now has "
                    + now.describeKey() + "; going on starts the view afresh, with no deletes";
        }
        String built = known.state().unfinished() ? "an unfinished change of settings" : was.describeContent();
        return "the settings changed: the ledger was built with " + built + ", and the feed now has "
                + now.describeContent();
    }

    private void checkChanges(List<String> causes) {
        long changes = tally.get(Extra.GUARDED_CHANGES);
        var limit = view.guard().changed();
        // The count comes first, since the share may cost a read.
        if (changes > limit.count() && limit.exceededBy(changes, stored())) {
            causes.add(changes + " of " + stored() + " records would change, more than guard.changed (" + limit + ")");
        }
    }

    private void checkSnapshot(List<String> causes) {
        if (parts.read() == 0) {
            causes.add("the snapshot is empty, and would delete all " + stored() + " records");
            return;
        }
        // Each malformed row may be one of the missing. Any more than that, and the file is short as well as broken.
        long deletes = tally.get(Extra.GUARDED_DELETES) - parts.malformed();
        var limit = view.guard().deleted();
        if (limit.exceededBy(deletes, stored())) {
            causes.add(deletes + " of " + stored() + " records are missing from the snapshot, more than guard.deleted ("
                    + limit + ")");
        }
        ViewState.Snapshot last = known.state().snapshot();
        // Records that name their own fields leave out a column that a header listed but no row filled.
        if (!known.settingsDiffer(view) && (parts.hasHeader() || !last.header())) {
            List<String> gone = parts.lacking(last.columns());
            if (!gone.isEmpty()) {
                causes.add("the last snapshot had the compared column" + (gone.size() > 1 ? "s " : " ")
                        + String.join(", ", gone) + ", and this one does not (removed or renamed)");
            }
        }
    }

    private long stored() {
        if (stored < 0) {
            var feed = context.run().feed();
            long now = context.services().scheduler().now();
            stored = deleting && known.space(feed).equals(known.stored(feed))
                    ? tally.get(Extra.STORED)
                    : context.services().ledger().heads(known.stored(feed), Key.ALL_SHARDS).values().stream()
                            .mapToLong(head -> head.entriesAt(now))
                            .sum();
        }
        return stored;
    }
}
