package dev.deltagate.core.internal.plan;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.FieldDigests;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one run does with one view, once its input has been read. Every step works it out alike from the view's state.
 *
 * @param view the settings that the rows were split by
 * @param edition the one that the run writes
 * @param newColumns the compared columns that stored fingerprints do not cover, in lower case
 * @param unsent for the baseline that ends a migration to a new key: the rows that the target did not get
 */
public record ViewRun(
        VersionedViewState known,
        View view,
        Edition edition,
        Keyspace space,
        Classifier classifier,
        @Nullable Migration migration,
        List<String> newColumns,
        Scopes scopes,
        UnreadableRows unreadable,
        @Nullable Predicate<Position> unsent) {
    public static ViewRun of(RunContext context, Parts parts, VersionedViewState known) {
        Run run = context.run();
        ViewState state = known.state();
        Migration migration = Migration.of(run, known, run.mode() == Mode.MIGRATE ? parts.anywhere() : Columns.NONE);
        boolean oldKey = migration != null && migration.changesKey();
        View view =
                migration != null && oldKey ? migration.before() : run.feed().view(known.view());
        List<String> newColumns = run.page()
                ? List.of()
                : newColumns(view, parts, state.export().columns().known());
        // Under the old key too, since the entries that the run writes then cover the new columns.
        Edition edition = migration != null && !newColumns.isEmpty() ? state.nextEdition(view) : state.editionFor(view);
        var scopes = Scopes.of(run, view, parts, state);
        var classifier = new Classifier(
                view, edition, migration == null ? null : state.edition(), key -> scopes.snapshotNumber(key, run.id()));
        var unreadable = UnreadableRows.of(
                context, view, parts.tally(view), scopes.last().unreadable());
        return new ViewRun(
                known,
                view,
                edition,
                edition.space(run.feed(), known.view()),
                classifier,
                migration,
                newColumns,
                scopes,
                unreadable,
                null);
    }

    /** The baseline under the new key. */
    public static ViewRun adopting(
            Run run, Parts parts, VersionedViewState known, View adopted, Edition next, Predicate<Position> notSent) {
        Keyspace into = next.space(run.feed(), known.view());
        var named = Scopes.of(run, adopted, parts, known.state());
        return new ViewRun(
                known,
                adopted,
                next,
                into,
                new Classifier(adopted, next),
                null,
                List.of(),
                named,
                UnreadableRows.NONE,
                notSent);
    }

    /** The columns that differ from a stored entry's, if they are tracked and both were made with the same settings. */
    public @Nullable List<String> changedFields(WorkItem item, Columns columns) {
        Entry stored = item.stored();
        return view.trackFields() && stored != null && stored.edition() == edition.number()
                ? FieldDigests.changed(stored.fields(), item.intent().fields(), columns)
                : null;
    }

    /** The input's compared columns, in lower case. */
    static List<String> compared(View view, Parts parts) {
        return new Fingerprinter(view)
                .comparedColumns(parts.anywhere()).stream().map(Columns::fold).toList();
    }

    private static List<String> newColumns(View view, Parts parts, @Nullable List<String> known) {
        if (known == null) {
            return List.of();
        }
        Set<String> old = Set.copyOf(known);
        return compared(view, parts).stream()
                .filter(column -> !old.contains(column))
                .toList();
    }
}
