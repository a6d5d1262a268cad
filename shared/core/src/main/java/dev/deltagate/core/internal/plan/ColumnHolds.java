package dev.deltagate.core.internal.plan;

import dev.deltagate.core.feed.Guard;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** The changes to an export's columns that would flood the target, or empty a field in it. */
record ColumnHolds(Run run, Parts parts, ViewRun viewRun, Tally tally, LongSupplier stored) {
    List<String> causes() {
        var causes = new ArrayList<String>();
        if (parts.read() == 0) {
            return causes;
        }
        LastExport.ColumnUse last = viewRun.scopes().last().columns();
        boolean snapshot = run.deletesIn(viewRun.view());
        // Records that name their own fields leave out a column that a header listed but no row filled.
        List<String> gone =
                snapshot && (parts.hasHeader() || !last.header()) ? parts.lacking(last.everywhere()) : List.of();
        if (!gone.isEmpty()) {
            causes.add(
                    "the last snapshot had the compared " + named(gone)
                            + ", and this one does not (removed or renamed); to drop it,"
                            + " ignore it and run the last export that was sent with --migrate, or send every record with --force");
        }
        var lacking = new Columns(gone);
        List<String> blank = last.filled().stream()
                .filter(column -> parts.filled(column) == 0 && lacking.indexOf(column) < 0)
                .toList();
        // A file of a few changes says little about a column.
        if (!blank.isEmpty() && (snapshot || floods(Extra.GUARDED_CHANGES))) {
            causes.add("most records of the last export filled the compared " + named(blank)
                    + ", and none of this one does; mend the export, or send the blanks with --force");
        }
        if (viewRun.migration() == null && floods(Extra.NEW_COLUMN_CHANGES)) {
            causes.add("the new " + named(viewRun.newColumns()) + " would change " + tally.get(Extra.NEW_COLUMN_CHANGES)
                    + " of " + stored.getAsLong()
                    + " records; --migrate sends only what differs in the other columns, deletes included, and then adopts it; --force would send"
                    + " them all, and --baseline would never send what has changed since the last run");
        }
        return causes;
    }

    /** The count comes first, since the share may cost a read. */
    private boolean floods(Extra changes) {
        long count = tally.get(changes);
        return count > Guard.A_TENTH.count() && Guard.A_TENTH.exceededBy(count, stored.getAsLong());
    }

    private String named(List<String> columns) {
        Columns spellings = parts.anywhere();
        return columns.stream()
                .map(spellings::spell)
                .collect(Collectors.joining(", ", columns.size() == 1 ? "column " : "columns ", ""));
    }
}
