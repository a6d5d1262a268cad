package dev.deltagate.core.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** Sums up an export that has been applied, for the guards of the next run. */
public record ExportFacts(Run run, Parts parts, View view) {
    /** For each list of names, so that a view's state stays inside a document. */
    private static final int NAME_BYTES = 50_000;
    /** Below this, what most records have says little. */
    private static final int ROWS_TO_TRUST = 11;

    /** For a view, or for one of its scopes. The next run tolerates so many {@code unreadable} rows. */
    public LastExport after(LastExport last, String scope, long unreadable) {
        if (run.page() || !view.keyed()) {
            return last;
        }
        LastExport.ColumnUse columns = parts.read() == 0 ? last.columns() : columns(last.columns());
        return view.snapshot()
                ? new LastExport(columns, parts.ends(view, scope), parts.unfinished(), unreadable)
                : new LastExport(columns, List.of(), LastExport.UNKNOWN, view.grouped() ? unreadable : 0);
    }

    private LastExport.ColumnUse columns(LastExport.ColumnUse last) {
        List<String> compared = ViewRun.compared(view, parts);
        var known = new TreeSet<>(compared);
        // Where a run need not have every record, entries of earlier runs stay.
        if ((!view.snapshot() || view.scoped()) && last.known() != null) {
            known.addAll(last.known());
        }
        long records = parts.read() - parts.malformed();
        List<String> filled = records < ROWS_TO_TRUST
                ? List.of()
                : compared.stream()
                        .filter(column -> parts.filled(column) * 2 > records)
                        .toList();
        List<String> everywhere =
                view.snapshot() ? new Fingerprinter(view).comparedColumns(parts.columns()) : List.of();
        return new LastExport.ColumnUse(
                fitting(everywhere),
                parts.hasHeader(),
                fitting(known).size() == known.size() ? List.copyOf(known) : null,
                fitting(filled));
    }

    private static List<String> fitting(Collection<String> names) {
        var fitting = new ArrayList<String>();
        int bytes = 0;
        for (String name : names) {
            bytes += name.getBytes(UTF_8).length + 3;
            if (bytes < NAME_BYTES) {
                fitting.add(name);
            }
        }
        return fitting;
    }
}
