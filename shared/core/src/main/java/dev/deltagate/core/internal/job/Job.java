package dev.deltagate.core.internal.job;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.apply.PlanApplier;
import dev.deltagate.core.internal.apply.RejectsAndDuplicates;
import dev.deltagate.core.internal.plan.Holds;
import dev.deltagate.core.internal.plan.Plan;
import dev.deltagate.core.internal.plan.Planner;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.SplitResult;
import dev.deltagate.core.internal.split.Splitter;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The steps of one run, over all its views: open, split, plan, guard, apply and finish. {@link #runWhole} takes them in
 * one process, and {@code StagedRun} takes the same ones across many.
 */
public final class Job {
    private final RunContext context;
    private final Run run;
    private final List<VersionedViewState> viewStates;
    private final Map<String, PlanApplier> appliers = new LinkedHashMap<>();

    /** Takes up a run whose views were found as given. */
    public Job(RunContext context, List<VersionedViewState> viewStates) {
        this.context = context;
        this.run = context.run();
        this.viewStates = viewStates;
    }

    /** Reads each view's state, and leaves out snapshot views that a newer upload has superseded. */
    public static Job open(RunContext context, int parts) {
        if (parts < 1 || parts > Limits.PARTS) {
            throw DeltagateException.limit("a run has 1 to " + Limits.PARTS + " parts, not " + parts);
        }
        Run run = context.run();
        List<View> views = run.feed().views();
        // A missing queue must show before anything is claimed.
        for (View view : views) {
            context.changes(view);
            context.asides(view, Verdict.DUPLICATE);
            context.asides(view, Verdict.REJECTED);
        }
        int threads = context.services().ledger().tuning().parallelism();
        var found = new ArrayList<>(context.services().scheduler().map(views, threads, context.states()::read));
        found.removeIf(it -> run.deletesIn(run.feed().view(it.view())) && it.overtaken(run.arrival()));
        found.replaceAll(known -> adoptIfEmpty(context, known));
        return new Job(context, found);
    }

    /** With no entries there is nothing to migrate, and going by the old key would send every record under it. */
    private static VersionedViewState adoptIfEmpty(RunContext context, VersionedViewState known) {
        Migration migration = Migration.of(context.run(), known, Columns.NONE);
        if (migration == null
                || !migration.changesKey()
                || context.services().entries(known.stored(context.run().feed())) > 0) {
            return known;
        }
        Edition next = known.state().editionFor(migration.after());
        return context.states().update(migration.after(), known, state -> state.adopting(next));
    }

    public List<VersionedViewState> viewStates() {
        return viewStates;
    }

    public Report runWhole(List<? extends Source> sources) {
        if (viewStates.isEmpty()) {
            return Reports.superseded(run, sources.stream().map(Source::uri).toList());
        }
        var parts = new Parts(List.of(split(0, 0, sources)));
        Map<String, Plan> plans = plan(parts, Key.ALL_SHARDS);
        GuardResult guarded = guard(parts, plans);
        if (guarded.proceeds()) {
            apply(parts, plans, guarded);
        }
        return finish(parts, guarded);
    }

    /** What the sinks have accepted so far, by view. */
    public Map<String, Counts> sent() {
        var sent = new LinkedHashMap<String, Counts>();
        appliers.forEach((view, applier) -> sent.put(view, applier.sent().toCounts()));
        return sent;
    }

    public SplitResult split(int group, int firstPart, List<? extends Source> sources) {
        return new Splitter(context, viewStates, group, firstPart).read(sources);
    }

    public Map<String, Plan> plan(Parts parts, List<Integer> shards) {
        List<ViewRun> viewRuns = viewStates.stream()
                .map(known -> ViewRun.of(context, parts, known))
                .toList();
        new InputChecks(run, parts).require(viewRuns.stream().map(ViewRun::view).toList());
        var plans = new LinkedHashMap<String, Plan>();
        viewRuns.forEach(
                viewRun -> plans.put(viewRun.known().view(), new Planner(context, parts, viewRun).plan(shards)));
        return plans;
    }

    /** Tests every view's guards and, if the run goes on, records that its apply has begun. */
    public GuardResult guard(Parts parts, Map<String, Plan> plans) {
        var tallies = new LinkedHashMap<String, Tally>();
        var holds = new ArrayList<String>();
        var beginnings = new ArrayList<Supplier<VersionedViewState>>();
        for (VersionedViewState known : viewStates) {
            ViewRun viewRun = ViewRun.of(context, parts, known);
            Tally tally = parts.tally(viewRun.view())
                    .add(requireNonNull(plans.get(known.view())).tally());
            tallies.put(known.view(), tally);
            List<String> causes = new Holds(context, parts, viewRun, tally).causes();
            causes.forEach(cause -> holds.add(Warnings.about(run, known.view()) + cause));
            beginnings.add(() -> new StateKeeper(context, parts)
                    .begin(viewRun, !causes.isEmpty() && known.state().settingsDiffer(viewRun.view())));
        }
        boolean dry = run.mode() == Mode.DRY_RUN;
        boolean proceeds = holds.isEmpty() || dry || run.mode().passesHolds();
        return new GuardResult(
                proceeds,
                holds,
                proceeds && !dry ? beginnings.stream().map(Supplier::get).toList() : viewStates,
                tallies);
    }

    public void apply(Parts parts, Map<String, Plan> plans, GuardResult guarded) {
        for (VersionedViewState known : guarded.viewStates()) {
            var applier = new PlanApplier(context, parts, ViewRun.of(context, parts, known), null, 0);
            appliers.put(known.view(), applier);
            applier.apply(requireNonNull(plans.get(known.view())), 0);
            guarded.tally(known).add(applier.finish());
        }
    }

    public Report finish(Parts parts, GuardResult guarded) {
        var warnings = new ArrayList<String>();
        boolean superseded = true;
        for (VersionedViewState known : guarded.viewStates()) {
            ViewRun viewRun = ViewRun.of(context, parts, known);
            Tally tally = guarded.tally(known);
            long refused =
                    guarded.proceeds() ? RejectsAndDuplicates.publish(context, parts, viewRun, tally.asides()) : 0;
            if (guarded.proceeds() && run.mode() != Mode.DRY_RUN) {
                new StateKeeper(context, parts).finish(viewRun, tally);
            }
            superseded &= viewRun.scopes().current().isEmpty()
                    && !viewRun.scopes().superseded().isEmpty();
            warnings.addAll(Warnings.of(run, parts, viewRun, tally, refused));
        }
        return superseded ? Reports.superseded(run, parts.uris()) : Reports.of(run, parts, guarded, warnings);
    }
}
