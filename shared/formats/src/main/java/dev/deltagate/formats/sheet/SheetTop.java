package dev.deltagate.formats.sheet;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.table.TopRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A sheet's first rows that are not empty or skipped, which show its header. */
final class SheetTop {
    private final ReadContext context;
    private final List<SheetRow> rows = new ArrayList<>();
    private long characters;

    SheetTop(ReadContext context) {
        this.context = context;
    }

    /** Returns whether there is room for more. */
    boolean add(SheetRow row) {
        if (row.number() > context.input().skipFirst() && !row.isBlank()) {
            rows.add(row);
            characters += row.characters();
        }
        return rows.size() < TopRow.SAMPLE && characters < Limits.RECORD_BYTES;
    }

    /** A sheet stores no empty cells, so rows are padded as a saved CSV's would be. */
    List<TopRow> sample() {
        int width = rows.stream().mapToInt(row -> row.texts().size()).max().orElse(0);
        return rows.stream()
                .map(row -> new TopRow(
                        row.number(),
                        IntStream.range(0, width)
                                .mapToObj(i -> TopRow.clean(row.get(i)))
                                .toList()))
                .toList();
    }
}
