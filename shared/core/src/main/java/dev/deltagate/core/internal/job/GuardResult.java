package dev.deltagate.core.internal.job;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.VersionedViewState;
import java.util.List;
import java.util.Map;

/**
 * A whole run's plan, once its guards are checked.
 *
 * @param holds the causes found, even if the run passes them
 * @param viewStates the views' states from here on
 */
public record GuardResult(
        boolean proceeds, List<String> holds, List<VersionedViewState> viewStates, Map<String, Tally> tallies) {
    Tally tally(VersionedViewState known) {
        return requireNonNull(tallies.get(known.view()));
    }
}
