package dev.deltagate.core.internal.apply;

import dev.deltagate.core.internal.plan.Transition;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.report.Verdict;

/**
 * An item's fate, as decided under a claim.
 *
 * @param planned the item as it was handed in
 * @param item the same with its final verdict and the entry that this rests on
 * @param sequence the claim's
 */
public record Decision(WorkItem planned, WorkItem item, Transition step, long sequence) {
    /** The same, for a change that the sink can never accept. */
    Decision refused(String reason, Transition instead) {
        return new Decision(planned, item.judged(item.stored(), Verdict.REJECTED, reason), instead, sequence);
    }
}
