package dev.deltagate.core.internal.apply;

import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Ledger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Cuts items into batches that fit in memory and in a head. */
public final class Batches {
    private static final int MOST_BYTES = 32 << 20;
    private static final int BYTES_PER_ITEM = 400;

    private Batches() {}

    /** Returns the next batch, which is empty at the end. */
    public static List<WorkItem> next(Iterator<WorkItem> items, Ledger.Tuning tuning, int mostItems) {
        var batch = new ArrayList<WorkItem>();
        var doubt = new int[Key.SHARDS];
        long bytes = 0;
        while (batch.size() < Math.min(mostItems, tuning.batchKeys()) && bytes < MOST_BYTES && items.hasNext()) {
            WorkItem item = items.next();
            batch.add(item);
            int keyBytes = item.key().utf8().length;
            bytes += BYTES_PER_ITEM
                    + keyBytes
                    + item.row().array().length
                    + 2L * item.intent().fields().array().length;
            doubt[item.key().shard()] += keyBytes;
            if (doubt[item.key().shard()] >= tuning.doubtBytes()) {
                break;
            }
        }
        return batch;
    }
}
