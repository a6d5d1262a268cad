package dev.deltagate.core.internal.plan;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import java.util.Objects;

/**
 * A snapshot's rows without a readable key. Each could be any record, so they withhold its deletes. But some exports
 * always have such a row, so as many as the last snapshot had are tolerated.
 *
 * @param withhold whether missing keys are spared in this run
 * @param toleratedNext how many the next run tolerates, if this one does spare a key
 */
public record UnreadableRows(long count, boolean withhold, long toleratedNext) {
    static final UnreadableRows NONE = new UnreadableRows(0, false, 0);
    private static final int REPORTS_CONSULTED = 10;

    static UnreadableRows of(RunContext context, View view, Tally split, ViewState state) {
        long count = split.get(Tally.Extra.UNREADABLE);
        if (count == 0 || !context.run().deletesIn(view) || context.run().mode() == Mode.FORCE) {
            return new UnreadableRows(count, false, count);
        }
        long tolerated = state.export().unreadable();
        if (tolerated != LastExport.UNKNOWN) {
            return new UnreadableRows(count, count > tolerated, tolerated);
        }
        // A ledger from before the count was kept: its reports say how many rows were always rejected, for any reason.
        long always = new RunStore(context.services().ledger().documents())
                .recent(context.run().feed().name(), REPORTS_CONSULTED).stream()
                        .filter(report -> report.status() == Status.APPLIED)
                        .limit(3)
                        .map(report -> report.views().get(view.name()))
                        .filter(Objects::nonNull)
                        .mapToLong(counts -> counts.of(Verdict.REJECTED))
                        .min()
                        .orElse(count);
        return new UnreadableRows(count, split.get(Verdict.REJECTED) > always, Math.min(count, always));
    }

    /** Whether a run with this outcome did spare a key. */
    public boolean withheld(Tally tally) {
        return withhold && tally.get(Tally.Extra.MISSING) > 0;
    }
}
