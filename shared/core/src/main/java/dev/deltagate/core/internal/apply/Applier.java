package dev.deltagate.core.internal.apply;

import dev.deltagate.core.internal.plan.Classifier;
import dev.deltagate.core.internal.plan.Transition;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.sink.Answer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The only way to the ledger's entries: claim, reclassify, publish, commit, release. Runs, checks, commits and resends
 * all go through it. See docs/guarantees.md. For one thread.
 */
public final class Applier {
    private static final long HEARTBEAT_MILLIS = 3_000;

    private final Services services;
    private final Keyspace space;
    private final Classifier classifier;
    private final ShardLeases heads;
    private final @Nullable Publisher publisher;

    /**
     * Prepares to apply batches, no two of which hold the same key.
     *
     * @param planned the unleased heads that the items were planned against; other shards' items are read afresh
     * @param publisher null to send nothing
     */
    public Applier(
            Services services,
            Keyspace space,
            Classifier classifier,
            long deadline,
            Map<Integer, Head> planned,
            @Nullable Publisher publisher) {
        this.services = services;
        this.space = space;
        this.classifier = classifier;
        this.heads = new ShardLeases(services, space, classifier, deadline, planned);
        this.publisher = publisher;
    }

    /** Applies one batch, shards that are free first, and reports each decision once it is stored. */
    public void apply(List<WorkItem> batch, Consumer<Decision> settled) {
        List<WorkItem> waiting = batch;
        while (!waiting.isEmpty()) {
            var keys = new TreeMap<Integer, List<Key>>();
            waiting.forEach(item -> keys.computeIfAbsent(item.key().shard(), shard -> new ArrayList<>())
                    .add(item.key()));
            Lease lease = heads.claim(keys);
            Set<Integer> won = lease.shards();
            var claimed = new ArrayList<WorkItem>();
            var later = new ArrayList<WorkItem>();
            waiting.forEach(item -> (won.contains(item.key().shard()) ? claimed : later).add(item));
            List<Decision> decisions = publish(lease, reclassify(lease, claimed));
            commit(lease, decisions);
            Decision.requireAnswered(decisions);
            decisions.forEach(settled);
            waiting = later;
        }
    }

    private List<Decision> reclassify(Lease lease, List<WorkItem> items) {
        List<Key> moved = items.stream()
                .map(WorkItem::key)
                .filter(key -> !heads.asPlanned(key.shard()))
                .toList();
        Map<Key, Entry> fresh = moved.isEmpty() ? Map.of() : services.ledger().get(space, moved);
        long now = services.scheduler().now();
        var decisions = new ArrayList<Decision>(items.size());
        for (WorkItem item : items) {
            Key key = item.key();
            long sequence = lease.head(key.shard()).claimed();
            Entry stored = heads.asPlanned(key.shard()) ? item.stored() : fresh.get(key);
            Transition step = classifier.classify(key, item.intent(), stored, now, sequence);
            Verdict verdict = step.verdict();
            // A retry of this very plan says what its first attempt said.
            if (item.verdict() == Verdict.NEW && verdict == Verdict.CHANGED && stored != null && stored.resend()) {
                verdict = Verdict.NEW;
            }
            String reason = verdict == Verdict.DUPLICATE ? Classifier.SEEN_IN_WINDOW : "";
            Entry live = stored == null || stored.expiredAt(now) ? null : stored;
            decisions.add(new Decision(item, item.judged(live, verdict, reason), step, sequence));
        }
        return decisions;
    }

    private List<Decision> publish(Lease lease, List<Decision> decisions) {
        if (publisher == null || decisions.stream().noneMatch(Decision::sends)) {
            return decisions;
        }
        lease.check();
        try (Scheduler.Timer heartbeat = services.scheduler().every(HEARTBEAT_MILLIS, lease::check)) {
            return publisher.publish(decisions, lease::check);
        }
    }

    /** A change that the sink did not accept stays owed, without blocking the rest. */
    private @Nullable Entry owed(Decision decision) {
        WorkItem item = decision.item();
        Entry mark = classifier.doubted(
                item.key(), item.stored(), services.scheduler().now(), decision.sequence());
        // Sent or not, the row shows that the source has the key.
        return mark != null && item.intent().isRow() ? mark.missing(0) : mark;
    }

    private void commit(Lease lease, List<Decision> decisions) {
        var writes = new ArrayList<Ledger.Write>();
        var added = new HashMap<Integer, Long>();
        var unanswered = new HashSet<Integer>();
        for (Decision decision : decisions) {
            WorkItem item = decision.item();
            Entry entry =
                    decision.answer() == Answer.Kind.ACCEPTED ? decision.step().entry() : owed(decision);
            if (decision.step().writes()) {
                writes.add(new Ledger.Write(item.key(), entry));
                added.merge(item.key().shard(), (entry == null ? 0L : 1) - (item.stored() == null ? 0 : 1), Long::sum);
            }
            if (decision.answer() == Answer.Kind.NOT_YET) {
                unanswered.add(item.key().shard());
            }
        }
        heads.commit(lease, writes, added, unanswered);
    }
}
