package dev.deltagate.core.internal.job;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.internal.apply.PlanApplier;
import dev.deltagate.core.internal.plan.Planner;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.WorkItemMerge;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.run.Mode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;

/** Ends a migration to a new key: the input, which the target has had under the old key, becomes the new key's baseline. */
record KeyAdoption(RunContext context, Parts parts, ViewRun viewRun, Migration migration) {
    /** Returns the baseline's run, with the state in which its edition is reserved. */
    ViewRun adopt(Tally sent) {
        // Afresh, since an earlier attempt at this step may have changed it.
        VersionedViewState known = context.states().read(migration.after());
        if (!known.state().settingsDiffer(migration.after())) {
            return ViewRun.adopting(
                    context.run(),
                    parts,
                    known,
                    migration.adopted(),
                    known.state().edition(),
                    unsent(sent));
        }
        if (!known.state().edition().equals(viewRun.known().state().edition())) {
            throw DeltagateException.busy(
                    "another run changed the settings of view " + known.view() + " meanwhile; run this one again");
        }
        Edition next = known.state().nextEdition(migration.after());
        known = context.states().update(migration.after(), known, state -> state.reserving(next));
        RunContext baseline = context.in(Mode.BASELINE);
        ViewRun adopted = ViewRun.adopting(context.run(), parts, known, migration.adopted(), next, unsent(sent));
        new PlanApplier(baseline, parts, adopted, null, 0)
                .apply(new Planner(baseline, parts, adopted).plan(Key.ALL_SHARDS), 0);
        return adopted;
    }

    /** The rows that were duplicates under the old key, were rejected, or were refused. They stay owed. */
    private Predicate<Position> unsent(Tally sent) {
        var byPart = new HashMap<Integer, BitSet>();
        new WorkItemMerge(context.spool(), sent.asides().stream().map(List::of).toList())
                .forEachRemaining(item -> byPart.computeIfAbsent(item.position().part(), part -> new BitSet())
                        .set(Math.toIntExact(item.position().index())));
        var none = new BitSet();
        return position -> byPart.getOrDefault(position.part(), none).get(Math.toIntExact(position.index()));
    }
}
