package dev.deltagate.core.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deltagate.core.StagedRun;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.apply.PlanApplier;
import dev.deltagate.core.internal.apply.RejectsAndDuplicates;
import dev.deltagate.core.internal.plan.Holds;
import dev.deltagate.core.internal.plan.Plan;
import dev.deltagate.core.internal.plan.Planner;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.SplitResult;
import dev.deltagate.core.internal.split.Splitter;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The steps of one run, over all its views: open, split, plan, check, apply and finish. {@link #runWhole} takes them in
 * one process, and {@link StagedRun} takes the same ones across many.
 */
public final class Job {
    /** A view's stored state must stay well inside a document. */
    private static final int COLUMN_NAME_BYTES = 100_000;

    private final RunContext context;
    private final Run run;
    private final ViewStates states;
    private final List<VersionedViewState> viewStates;

    /** Takes up a run whose views were found as given. */
    public Job(RunContext context, List<VersionedViewState> viewStates) {
        this.context = context;
        this.run = context.run();
        this.states = context.services().states(run.feed());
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
        ViewStates states = context.services().states(run.feed());
        var found = new ArrayList<>(context.services().scheduler().map(views, threads, states::read));
        found.removeIf(it -> run.deletesIn(run.feed().view(it.view())) && it.overtaken(run.arrival()));
        return new Job(context, found);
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
        GuardResult checked = check(parts, plans);
        if (checked.proceeds()) {
            apply(parts, plans, checked);
        }
        return finish(parts, checked);
    }

    public SplitResult split(int group, int firstPart, List<? extends Source> sources) {
        return new Splitter(context, viewStates.stream().map(this::view).toList(), group, firstPart).read(sources);
    }

    public Map<String, Plan> plan(Parts parts, List<Integer> shards) {
        var plans = new LinkedHashMap<String, Plan>();
        for (VersionedViewState known : viewStates) {
            if (!run.page()) {
                Warnings.unseenFields(parts, view(known)).ifPresent(problem -> {
                    throw DeltagateException.input(problem);
                });
            }
            plans.put(known.view(), new Planner(context, parts, known).plan(shards));
        }
        return plans;
    }

    /** Checks every view's guards and, if the run goes on, records that its apply has begun. */
    public GuardResult check(Parts parts, Map<String, Plan> plans) {
        var tallies = new LinkedHashMap<String, Tally>();
        var holds = new ArrayList<String>();
        var unsettled = new ArrayList<VersionedViewState>();
        for (VersionedViewState known : viewStates) {
            Tally tally = Tally.empty();
            parts.shares(view(known)).forEach(share -> tally.add(share.tally()));
            tallies.put(
                    known.view(),
                    tally.add(requireNonNull(plans.get(known.view())).tally()));
            List<String> causes = new Holds(context, parts, known, tally).causes();
            causes.forEach(cause -> holds.add(Warnings.about(run, known.view()) + cause));
            if (!causes.isEmpty() && known.settingsDiffer(view(known))) {
                unsettled.add(known);
            }
        }
        boolean dry = run.mode() == Mode.DRY_RUN;
        boolean proceeds = holds.isEmpty() || dry || run.mode().passesHolds();
        List<VersionedViewState> begun = proceeds && !dry
                ? viewStates.stream()
                        .map(it -> begin(it, unsettled.contains(it)))
                        .toList()
                : viewStates;
        return new GuardResult(proceeds, holds, begun, tallies);
    }

    /** Until a forced change of settings has finished, the ledger is a mixture, and the next run is held again. */
    private VersionedViewState begin(VersionedViewState known, boolean forcesSettings) {
        View view = view(known);
        String arrival = view.keyed() ? run.arrival() : "";
        return states.update(view, known, state -> state.adopting(view).begun(arrival, forcesSettings));
    }

    public void apply(Parts parts, Map<String, Plan> plans, GuardResult checked) {
        for (VersionedViewState known : checked.viewStates()) {
            var applier = new PlanApplier(context, parts, known, "whole", false);
            applier.apply(requireNonNull(plans.get(known.view())), 0);
            checked.tally(known).add(applier.finish());
        }
    }

    public Report finish(Parts parts, GuardResult checked) {
        var warnings = new ArrayList<String>();
        for (VersionedViewState known : checked.viewStates()) {
            View view = view(known);
            Tally tally = checked.tally(known);
            long refused = checked.proceeds() ? RejectsAndDuplicates.publish(context, parts, view, tally.asides()) : 0;
            if (checked.proceeds() && run.mode() != Mode.DRY_RUN) {
                states.update(view, known, state -> finished(state.adopting(view), view, parts, known));
            }
            warnings.addAll(Warnings.of(run, parts, view, tally, refused));
        }
        return Reports.of(run, parts, checked, warnings);
    }

    private ViewState finished(ViewState state, View view, Parts parts, VersionedViewState known) {
        if (!run.deletesIn(view)) {
            return state;
        }
        var columns = new ArrayList<String>();
        int bytes = 0;
        for (String column : new Fingerprinter(view).comparedColumns(parts.columns())) {
            bytes += column.getBytes(UTF_8).length + 3;
            if (bytes < COLUMN_NAME_BYTES) {
                columns.add(column);
            }
        }
        ViewState.Snapshot last = state.snapshot();
        // A snapshot whose deletes were withheld says nothing about what is missing, so it is not counted.
        boolean counts = parts.malformed() == 0;
        long number = counts ? Math.max(last.number(), context.snapshotNumber(known)) : last.number();
        return state.after(new ViewState.Snapshot(number, counts ? run.id() : last.run(), columns, parts.hasHeader()));
    }

    private View view(VersionedViewState known) {
        return run.feed().view(known.view());
    }
}
