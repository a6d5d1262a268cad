package dev.deltagate.core.internal.apply;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.internal.work.WorkItemMerge;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.Sink;
import java.util.List;

/** Puts out a view's duplicates and rejects, in the input's order. */
public final class RejectsAndDuplicates {
    private RejectsAndDuplicates() {}

    /** Returns how many the outputs could never accept. */
    public static long publish(RunContext context, Parts parts, View view, List<String> streams) {
        var messages = new Messages(context.run(), view, parts);
        var items = new WorkItemMerge(context.spool(), List.of(streams));
        long refused = 0;
        while (items.hasNext()) {
            List<WorkItem> batch =
                    Batches.next(items, context.services().ledger().tuning());
            batch.forEach(item -> context.tell(view, item, 0));
            for (Verdict verdict : List.of(Verdict.DUPLICATE, Verdict.REJECTED)) {
                Sink sink = context.asides(view, verdict);
                List<Message> rendered = batch.stream()
                        .filter(item -> sink != null && item.verdict() == verdict)
                        .map(messages::aside)
                        .toList();
                if (sink != null && !rendered.isEmpty()) {
                    refused += sink.publish(rendered, () -> {}).size();
                }
            }
        }
        return refused;
    }
}
