package dev.deltagate.core.internal.apply;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.internal.plan.Transition;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.sink.Answer;
import java.util.List;

/**
 * An item's fate, as decided under a claim.
 *
 * @param planned the item as it was handed in
 * @param item the same with its final verdict and the entry that this rests on
 * @param sequence the claim's
 * @param answer the sink's, once it has been asked
 */
public record Decision(WorkItem planned, WorkItem item, Transition step, long sequence, Answer.Kind answer) {
    Decision(WorkItem planned, WorkItem item, Transition step, long sequence) {
        this(planned, item, step, sequence, Answer.Kind.ACCEPTED);
    }

    /** Stops the run if the sink gave up on one of the changes. */
    static void requireAnswered(List<Decision> decisions) {
        for (Decision decision : decisions) {
            if (decision.answer == Answer.Kind.NOT_YET) {
                throw DeltagateException.unavailable(decision.item.reason(), null);
            }
        }
    }

    boolean sends() {
        return item.verdict().isChange();
    }

    Decision answered(Answer given) {
        if (given.kind() == Answer.Kind.ACCEPTED) {
            return this;
        }
        WorkItem rejected = item.judged(item.stored(), Verdict.REJECTED, given.reason());
        return new Decision(planned, rejected, step, sequence, given.kind());
    }
}
