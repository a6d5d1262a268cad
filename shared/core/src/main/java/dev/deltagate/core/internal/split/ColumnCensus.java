package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notes which columns a group's rows have, and how many rows fill each. */
final class ColumnCensus {
    private final Map<String, String> names = new LinkedHashMap<>();
    private final Map<String, Long> filled = new HashMap<>();
    private @Nullable List<String> common;
    private Columns current = Columns.NONE;
    private long[] counts = {};

    /** A row {@code namesItself} if its part has no header. */
    @SuppressWarnings("ReferenceEquality") // Only skips work.
    void add(Row row, boolean namesItself) {
        if (row.columns() != current) {
            flush();
            current = row.columns();
            counts = new long[current.size()];
            if (namesItself) {
                noteNames();
            }
        }
        for (int column = 0; column < counts.length; column++) {
            counts[column] += row.isEmpty(column) ? 0 : 1;
        }
    }

    List<String> names() {
        return List.copyOf(names.values());
    }

    @Nullable
    List<String> common() {
        return common;
    }

    Map<String, Long> filled() {
        flush();
        return filled;
    }

    private void noteNames() {
        for (int i = 0; i < current.size() && names.size() < Limits.COLUMNS; i++) {
            names.putIfAbsent(current.folded(i), current.names().get(i));
        }
        if (common == null) {
            common = new ArrayList<>(current.names());
        }
        common.removeIf(name -> current.indexOf(name) < 0);
    }

    private void flush() {
        for (int column = 0; column < counts.length; column++) {
            if (filled.size() < Limits.COLUMNS || filled.containsKey(current.folded(column))) {
                filled.merge(current.folded(column), counts[column], Long::sum);
            }
            counts[column] = 0;
        }
    }
}
