package dev.deltagate.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.internal.apply.PlanApplier;
import dev.deltagate.core.internal.job.GuardResult;
import dev.deltagate.core.internal.job.Job;
import dev.deltagate.core.internal.job.Reports;
import dev.deltagate.core.internal.plan.Plan;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.SplitResult;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.Spool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One run, taken step by step in different processes: {@link #open}; {@link #split} for each group; {@link #plan} for
 * each of {@link #TASKS} tasks; {@link #check}; {@link #apply} for each task; {@link #finish}. Steps of one kind may run
 * in parallel, and any step may be retried.
 *
 * <p>Steps share nothing but the spool. Each needs the same {@code Run}, feed settings included, and a spool that shows
 * all that earlier steps wrote and nothing of its own earlier attempts.
 */
public final class StagedRun {
    public static final int TASKS = 16;
    private static final int MOST_GROUPS = 32;

    private final Engine engine;
    private final RunContext context;
    private Usage earlier = Usage.NONE;

    StagedRun(Engine engine, RunContext context) {
        this.engine = engine;
        this.context = context;
    }

    /** Returns the number of groups to split. With none, the run is superseded: go on to {@link #finish}. */
    public int open(List<String> uris) {
        Job job = Job.open(context, uris.size());
        // Duplicates within a run, and the rows of a group, are found by whoever reads all of it.
        boolean whole = context.run().feed().views().stream()
                .anyMatch(view -> view.grouped() || (view.dedupe() != null && view.window() == null));
        int groups = job.viewStates().isEmpty() ? 0 : whole ? 1 : Math.min(uris.size(), MOST_GROUPS);
        save("open", new Opened(job.viewStates(), uris, groups));
        return groups;
    }

    /** Reads one group. {@code parts} opens a part by its number among the URIs. */
    public void split(int group, IntFunction<Source> parts) {
        Opened opened = load("open", Opened.class);
        int from = group * opened.uris().size() / opened.groups();
        int to = (group + 1) * opened.uris().size() / opened.groups();
        List<Source> sources = IntStream.range(from, to).mapToObj(parts).toList();
        save("split/" + group, new Job(context, opened.viewStates()).split(group, from, sources));
    }

    public void plan(int task) {
        Opened opened = load("open", Opened.class);
        int each = Key.SHARDS / TASKS;
        List<Integer> shards = Key.ALL_SHARDS.subList(task * each, (task + 1) * each);
        save("plan/" + task, new Planned(new Job(context, opened.viewStates()).plan(parts(opened), shards)));
    }

    /** Checks the guards once, and returns the tasks to apply: none if the run is held, dry or has no changes. */
    public List<Integer> check() {
        Opened opened = load("open", Opened.class);
        List<Planned> tasks = planned();
        GuardResult checked = new Job(context, opened.viewStates()).guard(parts(opened), merge(tasks));
        save("check", checked);
        return busy(checked, tasks);
    }

    /**
     * Applies one task until the deadline.
     *
     * @param round 0 at first, and one more after each call that returned false
     * @return whether the task is done
     */
    public boolean apply(int task, int round) {
        Parts parts = parts(load("open", Opened.class));
        Planned planned = load("plan/" + task, Planned.class);
        Map<String, Long> before = round == 0
                ? Map.of()
                : load(applied(task, round - 1), Applied.class).done();
        var done = new LinkedHashMap<>(before);
        var tallies = new LinkedHashMap<String, Tally>();
        boolean finished = true;
        for (VersionedViewState known : load("check", GuardResult.class).viewStates()) {
            if (finished) {
                var applier = new PlanApplier(context, parts, ViewRun.of(context, parts, known), task, round);
                Plan plan = requireNonNull(planned.views().get(known.view()));
                finished = applyInTime(applier, plan, before.getOrDefault(known.view(), 0L));
                done.put(known.view(), applier.done());
                tallies.put(known.view(), applier.finish());
            }
        }
        save(applied(task, round), new Applied(finished, done, tallies));
        return finished;
    }

    /** Puts out duplicates, rejects and a dry run's changes, and stores the report. */
    public Report finish() {
        Opened opened = load("open", Opened.class);
        if (opened.groups() == 0) {
            return report(Reports.superseded(context.run(), opened.uris()));
        }
        Parts parts = parts(opened);
        List<Planned> tasks = planned();
        GuardResult checked = load("check", GuardResult.class);
        for (int task : busy(checked, tasks)) {
            boolean finished = false;
            for (int round = 0; !finished; round++) {
                Applied applied = load(applied(task, round), Applied.class);
                applied.tallies()
                        .forEach((view, tally) ->
                                requireNonNull(checked.tallies().get(view)).add(tally));
                finished = applied.finished();
            }
        }
        var job = new Job(context, opened.viewStates());
        if (context.run().mode() == Mode.DRY_RUN) {
            job.apply(parts, merge(tasks), checked);
        }
        return report(job.finish(parts, checked));
    }

    /** Stores the report of a run that cannot go on. */
    public Report fail(String reason, List<String> uris) {
        return report(Reports.begun(context.run(), uris).ended(Status.FAILED, reason));
    }

    private static boolean applyInTime(PlanApplier applier, Plan plan, long skip) {
        try {
            applier.apply(plan, skip);
            return true;
        } catch (DeltagateException e) {
            if (e.kind() != DeltagateException.Kind.BUSY) {
                throw e;
            }
            return false;
        }
    }

    private List<Integer> busy(GuardResult checked, List<Planned> tasks) {
        boolean applies = checked.proceeds() && context.run().mode() != Mode.DRY_RUN;
        return IntStream.range(0, applies ? TASKS : 0)
                .filter(task -> tasks.get(task).views().values().stream().anyMatch(plan -> plan.items() > 0))
                .boxed()
                .toList();
    }

    private Parts parts(Opened opened) {
        return new Parts(loadAll("split/", opened.groups(), SplitResult.class));
    }

    private List<Planned> planned() {
        return loadAll("plan/", TASKS, Planned.class);
    }

    private static Map<String, Plan> merge(List<Planned> tasks) {
        var plans = new LinkedHashMap<String, Plan>();
        tasks.forEach(task ->
                task.views().forEach((view, plan) -> plans.merge(view, plan, (a, b) -> Plan.of(List.of(a, b)))));
        return plans;
    }

    private Report report(Report outcome) {
        Usage usage = context.resources().usage().get().map(earlier::plus).orElse(null);
        return engine.keep(engine.timed(outcome, usage));
    }

    private static String applied(int task, int round) {
        return "apply/" + task + "-" + round;
    }

    /** A step's result is one block, and what it cost another. */
    private void save(String step, Object result) {
        for (Object block : List.of(result, context.resources().usage().get().orElse(Usage.NONE))) {
            byte[] json = Json.write(block).getBytes(UTF_8);
            context.spool().append(stream(step), json, json.length);
        }
    }

    private <T> List<T> loadAll(String prefix, int count, Class<T> type) {
        List<Integer> numbers = IntStream.range(0, count).boxed().toList();
        return engine.scheduler().map(numbers, TASKS, number -> load(prefix + number, type));
    }

    private <T> T load(String step, Class<T> type) {
        Spool.Blocks blocks = context.spool().read(stream(step));
        if (blocks.count() < 2) {
            throw DeltagateException.setup("the result of step " + step + " of run "
                    + context.run().id() + " is not in the spool; run the input again");
        }
        synchronized (this) {
            earlier = earlier.plus(Json.read(Usage.class, new String(blocks.get(1), UTF_8)));
        }
        return Json.read(type, new String(blocks.get(0), UTF_8));
    }

    /** No view's name starts with an underscore. */
    private static String stream(String step) {
        return "_steps/" + step;
    }

    /** The result of {@link #open}. */
    public record Opened(List<VersionedViewState> viewStates, List<String> uris, int groups) {}

    /** The result of {@link #plan}. */
    public record Planned(Map<String, Plan> views) {}

    /** The result of {@link #apply}, with how many items of each view are done. */
    public record Applied(boolean finished, Map<String, Long> done, Map<String, Tally> tallies) {}
}
