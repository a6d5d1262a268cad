package dev.deltagate.core.internal.split;

import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.record.Columns;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of one part, on their way from the thread that parses to the thread that hashes. */
final class RowBatch {
    /** In place of a problem, for a row that {@code skip-last} leaves out. */
    static final String LEFT_OUT = "";

    private static final int ROWS = 2048;
    private static final int FIRST_ROWS = 16;
    private static final int BYTES = 256 << 10;

    final Encoder cells = new Encoder(512);
    /** Where each row starts, then where the next will. */
    int[] starts = new int[FIRST_ROWS + 1];

    long[] lines = new long[FIRST_ROWS];
    Columns[] columns = new Columns[FIRST_ROWS];
    /** Why a row is malformed. */
    @Nullable
    String[] problems = new String[FIRST_ROWS];

    int count;

    /** Returns whether the batch is now full. */
    boolean add(Columns rowColumns, long line, @Nullable String problem) {
        if (count == lines.length) {
            starts = Arrays.copyOf(starts, ROWS + 1);
            lines = Arrays.copyOf(lines, ROWS);
            columns = Arrays.copyOf(columns, ROWS);
            problems = Arrays.copyOf(problems, ROWS);
        }
        columns[count] = rowColumns;
        lines[count] = line;
        problems[count] = problem;
        starts[++count] = cells.size();
        return count == ROWS || cells.size() >= BYTES;
    }

    int rowStart() {
        return starts[count];
    }

    RowBatch clear() {
        count = 0;
        cells.resize(0);
        return this;
    }
}
