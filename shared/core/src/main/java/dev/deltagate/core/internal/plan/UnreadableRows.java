package dev.deltagate.core.internal.plan;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.Objects;

/**
 * A run's rows without a readable key. Each could be any record, so they withhold a snapshot's deletes, and could be a line
 * of any, so they hold back a grouped view's changes. But some exports always have such a row, so as many as the last one
 * had are tolerated.
 *
 * @param withhold whether this run has more than that
 * @param toleratedNext how many the next run tolerates, if this one does hold something back
 */
public record UnreadableRows(long count, boolean withhold, long toleratedNext) {
    static final UnreadableRows NONE = new UnreadableRows(0, false, 0);
    private static final int REPORTS_CONSULTED = 10;

    /** The {@code last} count is as in {@link LastExport#unreadable}. */
    static UnreadableRows of(RunContext context, View view, Tally split, long last) {
        long count = split.get(Tally.Extra.UNREADABLE);
        Run run = context.run();
        boolean matters = run.deletesIn(view) || view.grouped();
        // A grouped view's first export must get through, or it would never have a count to go by.
        boolean first = view.grouped() && last == LastExport.NEVER && !run.page();
        if (count == 0 || !matters || first || run.mode() == Mode.FORCE) {
            return new UnreadableRows(count, false, count);
        }
        if (last != LastExport.UNKNOWN || run.page()) {
            long tolerated = run.page() ? 0 : Math.max(0, last);
            return new UnreadableRows(count, count > tolerated, tolerated);
        }
        // A ledger from before the count was kept: its reports say how many rows were always rejected, for any reason.
        long always = new RunStore(context.services().ledger().documents())
                .recent(run.feed().name(), REPORTS_CONSULTED).stream()
                        .filter(report -> report.status() == Status.APPLIED)
                        .limit(3)
                        .map(report -> report.views().get(view.name()))
                        .filter(Objects::nonNull)
                        .mapToLong(counts -> counts.of(Verdict.REJECTED))
                        .min()
                        .orElse(count);
        return new UnreadableRows(count, split.get(Verdict.REJECTED) > always, Math.min(count, always));
    }

    /** Whether a run with this outcome did hold something back. */
    public boolean withheld(Tally tally) {
        return withhold && tally.get(Tally.Extra.MISSING) + tally.get(Tally.Extra.WAITING) > 0;
    }
}
