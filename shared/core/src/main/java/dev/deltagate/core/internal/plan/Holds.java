package dev.deltagate.core.internal.plan;

import dev.deltagate.core.feed.Guard;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.FingerprintSettings;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.List;

/** The third step: finds what should stop one view's plan from being applied. Each cause names the way on. */
public final class Holds {
    private final RunContext context;
    private final Run run;
    private final Parts parts;
    private final ViewRun viewRun;
    private final ViewState state;
    private final View view;
    private final Tally tally;
    private long stored = -1;

    public Holds(RunContext context, Parts parts, ViewRun viewRun, Tally tally) {
        this.context = context;
        this.run = context.run();
        this.parts = parts;
        this.viewRun = viewRun;
        this.state = viewRun.known().state();
        this.view = viewRun.view();
        this.tally = tally;
    }

    /** The causes, if any. */
    public List<String> causes() {
        var causes = new ArrayList<String>();
        boolean newSettings = state.settingsDiffer(view) && viewRun.migration() == null;
        if (newSettings) {
            causes.add(settings());
        } else {
            checkChanges(causes);
        }
        if (view.keyed()) {
            causes.addAll(new DeleteHolds(run, parts, viewRun, tally, this::stored).causes());
        }
        if (view.keyed() && !run.page() && !newSettings) {
            causes.addAll(new ColumnHolds(run, parts, viewRun, tally, this::stored).causes());
        }
        if (view.keyed() && viewRun.known().overtaken(run.arrival())) {
            causes.add("the file arrived after a newer one was applied, and could undo its changes");
        }
        // An empty ledger has nothing to lose, unless the view returns to a key under which it is not empty.
        if (!causes.isEmpty() && stored() == 0 && !(newSettings && returnsToKey())) {
            causes.clear();
        }
        checkKey(causes);
        checkName(causes);
        return causes;
    }

    private String settings() {
        FingerprintSettings was = state.settings();
        FingerprintSettings now = FingerprintSettings.of(view);
        long sends = tally.get(Verdict.NEW) + tally.get(Verdict.CHANGED);
        boolean migrates = was.migratesTo(now) && !state.unfinished() && !returnsToKey();
        String ways = run.page()
                ? "; release the feed to accept them"
                : (migrates
                                ? "; --migrate sends only what differs under the old settings, deletes included, and then adopts the new ones"
                                : "")
                        + "; --force would send " + sends + " of " + parts.read()
                        + " records, and --baseline would never send what has changed since the last run";
        if (was.sameKey(now)) {
            String built = state.unfinished() ? "an unfinished change of settings" : was.describeContent();
            return "the settings changed: the ledger was built with " + built + ", and the feed now has "
                    + now.describeContent() + ways;
        }
        return "the key changed: the ledger was built with " + was.describeKey() + ", and the feed now has "
                + now.describeKey() + ways
                + (returnsToKey()
                        ? "; --force also deletes what has gone since the view last had this key"
                        : "; neither sends deletes under the old key");
    }

    private boolean returnsToKey() {
        var wanted = FingerprintSettings.of(view);
        return view.keyed()
                && !state.settings().sameKey(wanted)
                && state.otherWithKeyOf(wanted)
                        .filter(other -> other.number() < state.edition().number() && entries(other) > 0)
                        .isPresent();
    }

    private void checkChanges(List<String> causes) {
        long changes = tally.get(Extra.GUARDED_CHANGES);
        var limit = view.guard().changed();
        // The count comes first, since the share may cost a read.
        if (changes > limit.count() && limit.exceededBy(changes, stored())) {
            causes.add(changes + " of " + stored() + " records would change, more than guard.changed (" + limit + ")");
        }
    }

    /** A migration to a new key may be the very cure for the old key's conflicts. */
    private void checkKey(List<String> causes) {
        long conflicts = tally.get(Extra.CONFLICTS);
        Migration migration = viewRun.migration();
        boolean judged = !run.page() && view.guard().conflicts() && (migration == null || !migration.changesKey());
        if (judged && Guard.A_TENTH.exceededBy(conflicts, parts.read())) {
            causes.add(
                    "the key " + view.key() + " does not identify a record: " + conflicts + " of " + parts.read()
                            + " rows differ from another with their key, such as "
                            + tally.examples().get(Extra.CONFLICTS.name())
                            + "; set group to make one record of a key's rows, use a longer key, or set keep to say which row counts");
        }
    }

    private void checkName(List<String> causes) {
        List<String> gone = context.states().replacedBy(viewRun.known());
        if (!gone.isEmpty()) {
            causes.add(
                    "view " + view.name() + " is new, and view " + String.join(", ", gone)
                            + " has left the feed file with its"
                            + " keys, which would never be deleted; if it was renamed, give it its old name back, or else go on with --force");
        }
    }

    private long stored() {
        if (stored < 0) {
            boolean scanned = run.deletesIn(view)
                    && viewRun.space().equals(viewRun.known().stored(run.feed()));
            stored = scanned ? tally.get(Extra.STORED) : entries(state.edition());
        }
        return stored;
    }

    private long entries(Edition edition) {
        return context.services()
                .entries(edition.space(run.feed(), viewRun.known().view()));
    }
}
