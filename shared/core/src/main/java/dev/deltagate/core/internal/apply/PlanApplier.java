package dev.deltagate.core.internal.apply;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.plan.Plan;
import dev.deltagate.core.internal.plan.Transition;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.internal.work.WorkItemMerge;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.BlockWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fourth step: takes one view's plan through the {@link Applier}, batch by batch. For one thread. */
public final class PlanApplier {
    private final RunContext context;
    private final Run run;
    private final Parts parts;
    private final ViewRun viewRun;
    private final SentKeys sentKeys;
    private final Tally sent = Tally.empty();
    private final View view;
    private final boolean recounts;
    private final @Nullable Publisher publisher;
    private final int batchSize;
    private final Tally tally = Tally.empty();
    private final BlockWriter late;
    private long done;

    /**
     * Prepares one attempt.
     *
     * @param task the staged run's, or null for a whole run. An earlier attempt at a task may have done part of it. What that
     *     stored looks unchanged now, but is this run's change all the same, so the plan's counts stand.
     * @param round of the task
     */
    public PlanApplier(RunContext context, Parts parts, ViewRun viewRun, @Nullable Integer task, int round) {
        this.context = context;
        this.run = context.run();
        this.parts = parts;
        this.viewRun = viewRun;
        this.view = viewRun.view();
        this.recounts = task == null;
        Sink sink = context.changes(view);
        if (sink != null) {
            sink.expect(parts.hasHeader());
        }
        this.publisher = sink == null ? null : new Publisher(run, viewRun, parts, sink, this::note);
        this.batchSize = sink == null ? Integer.MAX_VALUE : sink.batchSize();
        this.sentKeys = new SentKeys(
                context.services().ledger().documents(), run.feed().name(), run.id(), requireNonNullElse(task, 0));
        this.late = new BlockWriter(
                context.spool(), view.name() + "/apply/" + (task == null ? "whole" : task + "-" + round));
    }

    /** Applies the plan's items after the first {@code skip}. If this throws, {@link #done} says where to go on. */
    public void apply(Plan plan, long skip) {
        Ledger.Tuning tuning = context.services().ledger().tuning();
        var items = new WorkItemMerge(context.spool(), streams(plan, tuning));
        for (done = 0; done < skip; done++) {
            items.next();
        }
        Applier applier = view.usesLedger() && run.mode() != Mode.DRY_RUN ? applier(plan) : null;
        while (items.hasNext()) {
            List<WorkItem> batch = Batches.next(items, tuning, batchSize);
            context.checkDeadline();
            if (applier == null) {
                sendOnly(batch);
            } else {
                applier.apply(batch, this::settle);
            }
            done += batch.size();
            context.resources().progress().advance(Progress.Phase.APPLYING, batch.size(), plan.items());
        }
    }

    public long done() {
        return done;
    }

    /** What the sink has accepted, even if {@link #apply} threw. */
    public Tally sent() {
        return sent;
    }

    /** How the outcome differs from the plan. Call once, at the end. */
    public Tally finish() {
        tally.asides().addAll(late.finish());
        return tally;
    }

    /**
     * Merging shards keeps the input's order, which keyless views promise and small runs get for free. A large run takes
     * only a few shards at a time: enough to spread the writes, and few enough for large batches per head.
     */
    private List<List<String>> streams(Plan plan, Ledger.Tuning tuning) {
        int width = view.keyed() && plan.items() > tuning.batchKeys() ? tuning.parallelism() : Key.SHARDS;
        var groups = new ArrayList<List<String>>();
        for (int i = 0; i < plan.shards().size(); i++) {
            if (i % width == 0) {
                groups.add(new ArrayList<>());
            }
            groups.get(i / width).addAll(plan.shards().get(i).streams());
        }
        return groups;
    }

    private Applier applier(Plan plan) {
        Map<Integer, Head> heads = new HashMap<>();
        plan.shards().stream().filter(shard -> !shard.leased()).forEach(it -> heads.put(it.index(), it.head()));
        long deadline = context.resources().deadline();
        return new Applier(context.services(), viewRun.space(), viewRun.classifier(), deadline, heads, publisher);
    }

    private void note(List<Decision> accepted) {
        if (run.mode().sends()) {
            accepted.forEach(decision -> sent.add(decision.item().verdict(), 1));
            if (view.usesLedger() && !run.page()) {
                sentKeys.add(viewRun, accepted, context.services().scheduler().now());
            }
        }
    }

    /** For a dry run, or a view that stores nothing. */
    private void sendOnly(List<WorkItem> batch) {
        List<Decision> decisions = batch.stream()
                .map(item -> new Decision(item, item, new Transition(item.verdict(), false, null), run.started()))
                .toList();
        List<Decision> answered = publisher == null ? decisions : publisher.publish(decisions, () -> {});
        Decision.requireAnswered(answered);
        answered.forEach(this::settle);
    }

    private void settle(Decision decision) {
        WorkItem planned = decision.planned();
        WorkItem item = decision.item();
        boolean refused = item.verdict() == Verdict.REJECTED;
        if (refused) {
            tally.add(Tally.Extra.REFUSED, 1);
            tally.add(Tally.Extra.UNDELETED, planned.verdict() == Verdict.DELETED ? 1 : 0);
            String place = item.position().isRow() ? parts.place(item.position()) : "a delete";
            tally.examples().putIfAbsent(Tally.Extra.REFUSED.name(), place + ": " + item.reason());
        }
        if (item.verdict() != planned.verdict() && (recounts || refused)) {
            tally.add(planned.verdict(), planned.counts() ? -1 : 0);
            tally.add(item.verdict(), item.counts() ? 1 : 0);
        }
        if (!refused && item.verdict() != Verdict.DUPLICATE) {
            context.tell(view, item, decision.sequence());
        } else if ((recounts || refused) && context.lists(view, item.verdict())) {
            late.add(item);
        }
    }
}
