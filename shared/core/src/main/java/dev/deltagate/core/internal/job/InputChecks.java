package dev.deltagate.core.internal.job;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.SplitResult;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Run;
import java.util.List;

/** Refuses a run whose input as a whole cannot be right, whatever the ledger holds. */
record InputChecks(Run run, Parts parts) {
    private static final int MOST_ALL_REJECTED = 10;

    void require(List<View> views) {
        if (run.page()) {
            // A page may lack other fields, but a misspelt omit would let its field through.
            views.stream()
                    .filter(view -> Warnings.unseen(parts, view).stream()
                            .anyMatch(view.shape().omit()::contains))
                    .forEach(this::requireFields);
            return;
        }
        views.forEach(this::requireFields);
        Long expected = run.expectedRows();
        if (expected != null && expected != parts.read()) {
            throw miscounted(expected + " were expected");
        }
        for (SplitResult.Part part : parts.all()) {
            for (long total : part.totals()) {
                if (total != parts.read()) {
                    throw miscounted(part.uri() + " gives a total of " + total);
                }
            }
        }
        if (parts.read() > MOST_ALL_REJECTED
                && views.stream().allMatch(view -> parts.tally(view).get(Verdict.REJECTED) == parts.read())) {
            throw DeltagateException.input("all " + parts.read() + " rows are rejected, such as "
                    + parts.tally(views.get(0)).examples().get(Verdict.REJECTED.name())
                    + "; correct the feed's settings or the export");
        }
    }

    private void requireFields(View view) {
        Warnings.unseenFields(parts, view).ifPresent(problem -> {
            throw DeltagateException.input(problem);
        });
    }

    private DeltagateException miscounted(String claim) {
        return DeltagateException.input("the export has " + parts.read() + " records, but " + claim
                + "; it is not whole, so nothing was sent. Export it again");
    }
}
