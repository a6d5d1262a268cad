package dev.deltagate.core.internal.job;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.plan.ExportFacts;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.ScopeState;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.run.Run;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/** Stores what a run leaves for the next one, in a view's state and in that of each scope. */
record StateKeeper(RunContext context, Parts parts) {
    /** Until a change of settings has finished, the next run is held again. A migration keeps the old ones till then. */
    VersionedViewState begin(ViewRun viewRun, boolean forcesSettings) {
        View view = viewRun.view();
        Edition edition = viewRun.edition();
        String arrival = context.run().arrival();
        if (!arrival.isEmpty()) {
            updateScopes(viewRun, (scope, state) -> state.begun(arrival));
        }
        boolean reserves = viewRun.migration() != null
                && !edition.equals(viewRun.known().state().edition());
        return context.states()
                .update(
                        view,
                        viewRun.known(),
                        state -> (reserves ? state.reserving(edition) : state.adopting(edition))
                                .begun(view.keyed() && !view.scoped() ? arrival : "", forcesSettings));
    }

    void finish(ViewRun applied, Tally tally) {
        Migration migration = applied.migration();
        // Deletes that are still owed can only ever be sent under the old key.
        boolean newKey = migration != null && migration.changesKey() && tally.get(Tally.Extra.UNDELETED) == 0;
        ViewRun last = migration != null && newKey
                ? new KeyAdoption(context, parts, applied, migration).adopt(tally)
                : applied;
        Run run = context.run();
        boolean withheld = applied.unreadable().withheld(tally);
        long unreadable = withheld
                ? applied.unreadable().toleratedNext()
                : parts.tally(last.view()).get(Tally.Extra.UNREADABLE);
        // A snapshot whose deletes were withheld says nothing about what is missing, so it is not counted.
        boolean counts = run.deletesIn(last.view()) && !withheld;
        var facts = new ExportFacts(run, parts, last.view());
        Map<String, ScopeState> found = last.scopes().current();
        ToLongFunction<ScopeState> number = scope -> scope.snapshot().numberOf(run.id());
        updateScopes(
                last,
                (scope, state) -> new ScopeState(
                        state.begun(run.arrival()).newest(),
                        counts
                                ? state.snapshot()
                                        .counting(number.applyAsLong(requireNonNull(found.get(scope))), run.id())
                                : state.snapshot(),
                        last.edition().number(),
                        facts.after(state.export(), scope, unreadable)));
        long highest = found.values().stream().mapToLong(number).max().orElse(0);
        context.states().update(applied.view(), last.known(), before -> {
            ViewState state = before.adopting(last.edition());
            return state.after(
                    counts ? state.snapshot().counting(highest, run.id()) : state.snapshot(),
                    facts.after(state.export(), "", unreadable));
        });
    }

    private void updateScopes(ViewRun viewRun, BiFunction<String, ScopeState, ScopeState> change) {
        if (viewRun.scopes().fields() > 0) {
            context.services()
                    .inParallel(
                            viewRun.scopes().current().keySet(),
                            scope -> context.states()
                                    .scope(viewRun.known(), viewRun.edition().generation(), scope)
                                    .update(state -> change.apply(scope, state)));
        }
    }
}
