package dev.deltagate.core.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.SplitResult;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.ShardCache;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.runtime.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The second step: meets one view's rows with the ledger, by the cheapest read for each shard. It writes nothing. */
public final class Planner {
    /** The most keys to look up at once, across shards. */
    private static final int LOOKUP_KEYS = 20_000;

    private static final int BYTES_PER_ROW = 250;

    private final RunContext context;
    private final Parts parts;
    private final View view;
    private final Keyspace space;
    private final ViewRun viewRun;
    private final Set<String> ends;
    private final Ledger ledger;
    private final ShardCache cache;

    public Planner(RunContext context, Parts parts, ViewRun viewRun) {
        this.context = context;
        this.parts = parts;
        this.viewRun = viewRun;
        this.view = viewRun.view();
        this.space = viewRun.space();
        this.ends = viewRun.scopes().last().ends().stream()
                .flatMap(part -> LastExport.keysOf(part).stream())
                .collect(Collectors.toSet());
        this.ledger = context.services().ledger();
        this.cache = context.services().cache();
    }

    public Plan plan(List<Integer> shards) {
        if (!view.usesLedger()) {
            return shards.contains(0) ? passedRows() : Plan.of(List.of());
        }
        boolean deleting = context.run().deletesIn(view);
        List<Integer> wanted = shards.stream()
                .filter(shard -> deleting || parts.indexed(view, shard) > 0)
                .toList();
        if (wanted.isEmpty()) {
            return Plan.of(List.of());
        }
        // Heads before entries: a write in between then shows as a moved head.
        Map<Integer, Head> heads = new TreeMap<>(ledger.heads(space, wanted));
        var tasks = new ArrayList<Supplier<List<Plan>>>();
        var lookups = new ArrayList<Map<Integer, Head>>();
        long keys = LOOKUP_KEYS;
        long largest = 1;
        for (var shard : heads.entrySet()) {
            long rows = parts.indexed(view, shard.getKey());
            if (rows == 0 && shard.getValue().seq() == 0) {
                context.resources().progress().advance(Progress.Phase.PLANNING, 1, wanted.size());
                continue;
            }
            largest = Math.max(largest, rows);
            if (deleting || worthScanning(shard.getKey(), shard.getValue(), rows)) {
                tasks.add(() -> List.of(scan(shard.getKey(), shard.getValue(), deleting)));
                continue;
            }
            if (keys + rows > LOOKUP_KEYS) {
                lookups.add(new TreeMap<>());
                keys = 0;
            }
            lookups.get(lookups.size() - 1).put(shard.getKey(), shard.getValue());
            keys += rows;
        }
        lookups.forEach(group -> tasks.add(() -> lookUp(group)));
        var plans = new ArrayList<Plan>();
        context.services()
                .scheduler()
                .map(tasks, threads(largest), task -> run(task, wanted.size()))
                .forEach(plans::addAll);
        return Plan.of(plans);
    }

    /** A run window was settled while reading; its rows travel as the first shard's. */
    private Plan passedRows() {
        SplitResult.Share share = parts.shares(view).get(0);
        var rows = new Plan.Shard(0, share.tally().get(Verdict.NEW), share.passed(), 0, false, 0, 0);
        return new Plan(Tally.empty(), List.of(rows));
    }

    private List<Plan> run(Supplier<List<Plan>> task, int shards) {
        context.checkDeadline();
        List<Plan> plans = task.get();
        context.resources().progress().advance(Progress.Phase.PLANNING, plans.size(), shards);
        return plans;
    }

    private int threads(long rowsPerShard) {
        long fit = Runtime.getRuntime().maxMemory() / 3 / (rowsPerShard * BYTES_PER_ROW);
        return (int) Math.max(1, Math.min(fit, ledger.tuning().parallelism()));
    }

    private boolean worthScanning(int shard, Head head, long rows) {
        long now = context.services().scheduler().now();
        long gets = cache.demand(space, shard, head, rows, now);
        // Even the shortest scan costs one get.
        return !cache.holds(space, shard, head) && (gets - 1) * ledger.tuning().scannedPerGet() > head.entries();
    }

    private Plan scan(int shard, Head head, boolean deleting) {
        var planner = new ShardPlanner(context, parts, viewRun, ends, shard, head);
        KeyTable copy = deleting ? null : cache.newCopy(head);
        BiConsumer<Key, Entry> visitor = (key, entry) -> {
            planner.meet(key, entry);
            if (copy != null && !cache.outgrown(copy)) {
                ShardCache.put(copy, key, entry);
            }
        };
        Set<String> scopes = viewRun.scopes().current().keySet();
        // A scan for a scope costs at least a get, and so does the one for long keys.
        boolean byScope = deleting
                && view.scoped()
                && (scopes.size() + 1L) * ledger.tuning().scannedPerGet() + parts.indexed(view, shard) < head.entries();
        if (byScope) {
            ledger.scan(space, shard, scopes, visitor);
        } else if (head.seq() != 0) {
            // Entries are written only under a lease, so a shard without a head has none.
            ledger.scan(space, shard, visitor);
        }
        if (copy != null && !cache.outgrown(copy)) {
            cache.keep(space, shard, head, copy);
        }
        return planner.finish(!byScope);
    }

    private List<Plan> lookUp(Map<Integer, Head> heads) {
        var planners = new TreeMap<Integer, ShardPlanner>();
        var found = new HashMap<Key, Entry>();
        var unknown = new ArrayList<Key>();
        heads.forEach((shard, head) -> {
            var planner = new ShardPlanner(context, parts, viewRun, ends, shard, head);
            planners.put(shard, planner);
            List<Key> keys = planner.keys();
            Map<Key, Entry> cached = head.seq() == 0 ? Map.of() : cache.get(space, shard, head, keys);
            if (cached == null) {
                unknown.addAll(keys);
            } else {
                found.putAll(cached);
            }
        });
        if (!unknown.isEmpty()) {
            found.putAll(ledger.get(space, unknown));
        }
        found.forEach((key, entry) -> requireNonNull(planners.get(key.shard())).meet(key, entry));
        return planners.values().stream().map(planner -> planner.finish(false)).toList();
    }
}
