package dev.deltagate.core.internal.apply;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.internal.work.WorkItemMerge;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.sink.Sink;
import java.util.List;

/** Puts out a view's duplicates and rejects, in the input's order. */
public final class RejectsAndDuplicates {
    private RejectsAndDuplicates() {}

    /** Returns how many the outputs could never accept. */
    public static long publish(RunContext context, Parts parts, ViewRun viewRun, List<String> streams) {
        View view = viewRun.view();
        var items = new WorkItemMerge(context.spool(), List.of(streams));
        long refused = 0;
        while (items.hasNext()) {
            List<WorkItem> batch =
                    Batches.next(items, context.services().ledger().tuning(), Integer.MAX_VALUE);
            batch.forEach(item -> context.tell(view, item, 0));
            for (Verdict verdict : List.of(Verdict.DUPLICATE, Verdict.REJECTED)) {
                Sink sink = context.asides(view, verdict);
                List<WorkItem> rows =
                        batch.stream().filter(item -> item.verdict() == verdict).toList();
                if (sink != null && !rows.isEmpty()) {
                    refused += new Publisher(context.run(), viewRun, parts, sink, sent -> {}).list(rows);
                }
            }
        }
        return refused;
    }
}
