package dev.deltagate.core.fingerprint;

import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.Shape;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes what {@code select} or {@code omit} hides out of a row, before anyone sees it. For one thread. */
public final class ShownFields {
    private final Shape shape;
    private final List<String> chosen = new ArrayList<>();
    private Columns source = Columns.NONE;
    private Columns shown = Columns.NONE;
    private @Nullable Projection projection;

    public ShownFields(View view) {
        this.shape = view.shape();
        if (!shape.select().isEmpty()) {
            Stream.of(shape.select(), view.key(), shape.lineFields()).forEach(chosen::addAll);
            Optional.ofNullable(shape.group()).ifPresent(group -> chosen.add(group.into()));
        }
    }

    /** A row of its own. Null for a malformed row in a view that hides fields, since any of its cells could be one. */
    public @Nullable Row of(Row row) {
        if (!shape.hidesFields()) {
            return row.copy();
        }
        if (row.columns().equals(Columns.MALFORMED)) {
            return null;
        }
        Projection kept = projectionOf(row.columns());
        var cells = new Encoder();
        for (int column = 0; column < source.size(); column++) {
            if (kept.leavesAsIs(column)) {
                row.copyCell(column, cells);
            } else if (kept.keeps(column)) {
                Cells.write(cells, kept.value(row, column));
            }
        }
        return new Row().moveTo(shown, cells.array(), 0);
    }

    private Projection projectionOf(Columns columns) {
        if (projection == null || !columns.equals(source)) {
            // A member inside a line's field lies elsewhere in the record than in a rejected row, so both places are
            // hidden.
            var omitted = new ArrayList<>(shape.omit());
            Optional.ofNullable(shape.group())
                    .ifPresent(group -> shape.omit().forEach(name -> omitted.add(group.pathOf(name))));
            var made = new Projection(columns, chosen, omitted, Map.of());
            projection = made;
            source = columns;
            shown = new Columns(IntStream.range(0, columns.size())
                    .filter(made::keeps)
                    .mapToObj(columns.names()::get)
                    .toList());
        }
        return projection;
    }
}
