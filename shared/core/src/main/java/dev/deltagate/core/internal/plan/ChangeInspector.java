package dev.deltagate.core.internal.plan;

import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks into the few rows that need work: for their per-field digests, and for what the guards count. For one thread. */
final class ChangeInspector {
    private final Parts parts;
    private final ViewRun viewRun;
    private final Tally tally;
    private final @Nullable Fingerprinter tracker;
    private final Row window = new Row();

    ChangeInspector(Parts parts, ViewRun viewRun, Tally tally) {
        this.parts = parts;
        this.viewRun = viewRun;
        this.tally = tally;
        this.tracker = viewRun.view().trackFields() ? new Fingerprinter(viewRun.view()) : null;
    }

    /** Returns the item with its per-field digests, if those are tracked. */
    WorkItem inspect(WorkItem item) {
        Entry stored = item.stored();
        if (item.verdict() == Verdict.CHANGED) {
            // A group goes by its first row, and the last line could be any group's.
            boolean unfinished =
                    viewRun.view().grouped() ? parts.unfinished() > 0 : parts.isUnfinished(item.position());
            tally.add(Extra.UNFINISHED_CHANGES, unfinished ? 1 : 0);
            if (stored != null && viewRun.classifier().trusts(stored)) {
                tally.add(Extra.GUARDED_CHANGES, 1);
                tally.add(Extra.NEW_COLUMN_CHANGES, fillsNewColumn(item) ? 1 : 0);
            }
        }
        return tracker != null && item.intent().isRow() ? tracked(item, tracker) : item;
    }

    private boolean fillsNewColumn(WorkItem item) {
        if (viewRun.newColumns().isEmpty() || item.row().isEmpty()) {
            return false;
        }
        Row row = parts.open(item, window);
        return viewRun.newColumns().stream()
                .map(row.columns()::indexOf)
                .anyMatch(column -> column >= 0 && !row.isEmpty(column));
    }

    private WorkItem tracked(WorkItem item, Fingerprinter digester) {
        Row row = parts.open(item, window);
        Intent intent = item.intent().tracking(digester.fieldDigests(row, item.key()));
        var tracked = new WorkItem(
                item.key(), intent, item.stored(), item.verdict(), item.position(), item.row(), item.reason());
        List<String> changed = item.verdict() == Verdict.CHANGED ? viewRun.changedFields(tracked, row.columns()) : null;
        if (changed != null) {
            changed.forEach(field -> tally.fields().merge(field, 1L, Long::sum));
        }
        return tracked;
    }
}
