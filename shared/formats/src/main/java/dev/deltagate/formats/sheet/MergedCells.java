package dev.deltagate.formats.sheet;

import dev.deltagate.formats.io.ReadContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Gives the value of a cell that is merged down a column to each row that it covers, as the sheet shows it. */
final class MergedCells {
    private static final int LIMIT = 1 << 20;

    private final ReadContext context;
    private final Queue<Range> ahead = new PriorityQueue<>(Comparator.comparingLong(Range::firstRow));
    private final Map<Integer, Filling> byColumn = new HashMap<>();

    private record Range(long firstRow, long lastRow, int column) {}

    private record Filling(long lastRow, String text) {}

    MergedCells(ReadContext context) {
        this.context = context;
    }

    void add(long firstRow, long lastRow, int column) {
        if (lastRow > firstRow) {
            ahead.add(new Range(firstRow, lastRow, column));
        }
        if (ahead.size() > LIMIT) {
            throw context.limit(
                    firstRow,
                    "the sheet has more than the limit of " + LIMIT + " cells merged down; save it without them");
        }
    }

    /** Takes the rows below the header, in order. A cell that starts in the header or a title fills nothing. */
    void fill(SheetRow row) {
        byColumn.values().removeIf(filling -> filling.lastRow < row.number());
        byColumn.forEach((column, filling) -> {
            if (row.get(column).isBlank()) {
                row.set(column, filling.text);
            }
        });
        while (!ahead.isEmpty() && ahead.element().firstRow <= row.number()) {
            Range range = ahead.remove();
            if (range.firstRow == row.number() && !row.get(range.column).isEmpty()) {
                byColumn.put(range.column, new Filling(range.lastRow, row.get(range.column)));
            }
        }
    }
}
