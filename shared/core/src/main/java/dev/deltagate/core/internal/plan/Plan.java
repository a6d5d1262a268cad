package dev.deltagate.core.internal.plan;

import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Head;
import java.util.ArrayList;
import java.util.List;

/**
 * What applying some shards of one view would do. The items themselves are in the spool.
 *
 * @param shards those that have work
 */
public record Plan(Tally tally, List<Shard> shards) {
    public static Plan of(List<Plan> plans) {
        var whole = new Plan(Tally.empty(), new ArrayList<>());
        for (Plan plan : plans) {
            whole.tally.add(plan.tally);
            whole.shards.addAll(plan.shards);
        }
        return whole;
    }

    public long items() {
        return shards.stream().mapToLong(Shard::items).sum();
    }

    /** One shard's items, and the head that they were planned against. */
    public record Shard(
            int index, long items, List<String> streams, long seq, boolean leased, long entries, long expires) {
        /** The head, if it was not leased. */
        public Head head() {
            return new Head(seq, 0, 0, 0, List.of(), entries, expires);
        }
    }
}
