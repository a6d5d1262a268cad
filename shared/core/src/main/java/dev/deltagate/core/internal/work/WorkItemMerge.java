package dev.deltagate.core.internal.work;

import dev.deltagate.core.spool.BlockReader;
import dev.deltagate.core.spool.Spool;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;

/** Reads spooled items back, merging streams by position. The same streams always give the same order. */
public final class WorkItemMerge implements Iterator<WorkItem> {
    private final Spool spool;
    private final Iterator<List<String>> groups;
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>(
            Comparator.comparing((Cursor cursor) -> cursor.item.position()).thenComparingInt(cursor -> cursor.rank));

    /** The streams of each group are merged; one group follows another. */
    public WorkItemMerge(Spool spool, List<List<String>> groups) {
        this.spool = spool;
        this.groups = groups.iterator();
    }

    @Override
    public boolean hasNext() {
        while (cursors.isEmpty() && groups.hasNext()) {
            for (String stream : groups.next()) {
                advance(new BlockReader(spool, stream), cursors.size());
            }
        }
        return !cursors.isEmpty();
    }

    @Override
    public WorkItem next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Cursor first = cursors.remove();
        advance(first.reader, first.rank);
        return first.item;
    }

    private void advance(BlockReader reader, int rank) {
        if (reader.hasNext()) {
            cursors.add(new Cursor(WorkItem.read(reader.next()), reader, rank));
        }
    }

    private record Cursor(WorkItem item, BlockReader reader, int rank) {}
}
