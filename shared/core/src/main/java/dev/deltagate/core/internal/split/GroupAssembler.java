package dev.deltagate.core.internal.split;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.Shape;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one record together from its rows: each row's line in a list, and any other column from the rows that fill it. */
final class GroupAssembler {
    private final Shape.Group group;
    private final Columns lineFields;
    private final Fingerprinter fingerprinter;
    private final Encoder cells = new Encoder();
    private final Row window = new Row();
    private final Row record = new Row();
    /** The columns of the last record's rows, those of them that are no line's, and the same with the list. */
    private Columns source = Columns.NONE;

    private Columns shared = Columns.NONE;
    private Columns assembled = Columns.NONE;
    private int[] sharedAt = {};
    private int[] linesAt = {};

    GroupAssembler(View view, Shape.Group group) {
        this.group = group;
        this.lineFields = new Columns(group.fields());
        this.fingerprinter = new Fingerprinter(view);
    }

    /** Returns why the rows make no record, or null. */
    @Nullable
    String assemble(List<RowGrouper.Member> members, IntFunction<Columns> headers) {
        var rows = new ArrayList<Row>(members.size());
        for (RowGrouper.Member member : members) {
            rows.add(window.moveTo(
                            member.spooled().array(),
                            headers.apply(member.position().part()))
                    .copy());
        }
        adopt(rows);
        cells.resize(0);
        for (int column = 0; column < shared.size(); column++) {
            int disagreeing = writeShared(rows, column);
            if (disagreeing >= 0) {
                return "line " + members.get(disagreeing).position().line() + " has another "
                        + shared.names().get(column)
                        + " than an earlier row of its record; add that column to group.fields, or ignore it";
            }
        }
        int list = Cells.open(cells, Cells.ITEMS);
        rows.forEach(this::writeLine);
        Cells.close(cells, list);
        return null;
    }

    /** The last record, until the next is assembled. */
    Row record() {
        return record.moveTo(assembled, cells.array(), 0);
    }

    int size() {
        return cells.size();
    }

    /** Returns the first row that disagrees with an earlier one, or -1. */
    private int writeShared(List<Row> rows, int column) {
        Row chosen = null;
        int chosenAt = -1;
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            int at = find(row, shared, sharedAt, column);
            if (at >= 0 && (chosen == null || chosen.isEmpty(chosenAt))) {
                chosen = row;
                chosenAt = at;
            } else if (at >= 0
                    && chosen != null
                    && !row.isEmpty(at)
                    && !fingerprinter.agree(chosen, chosenAt, row, at)) {
                return index;
            }
        }
        requireNonNull(chosen).copyCell(chosenAt, cells);
        return -1;
    }

    private void writeLine(Row row) {
        int line = Cells.open(cells, Cells.MEMBERS);
        for (int field = 0; field < lineFields.size(); field++) {
            int at = find(row, lineFields, linesAt, field);
            if (at >= 0) {
                Cells.writeText(cells, lineFields.names().get(field));
                row.copyCell(at, cells);
            }
        }
        Cells.close(cells, line);
    }

    @SuppressWarnings("ReferenceEquality") // Only skips work.
    private int find(Row row, Columns among, int[] inSource, int column) {
        return row.columns() == source ? inSource[column] : row.columns().indexOf(among.folded(column));
    }

    /** Rows of different parts, or that name their own fields, may differ in their columns. */
    @SuppressWarnings("ReferenceEquality") // Only skips work.
    private void adopt(List<Row> rows) {
        Columns first = rows.get(0).columns();
        boolean alike = rows.stream().allMatch(row -> row.columns() == first);
        if (alike && first == source) {
            return;
        }
        var names = new LinkedHashMap<String, String>();
        rows.forEach(row -> row.columns().names().forEach(name -> names.putIfAbsent(Columns.fold(name), name)));
        source = alike ? first : new Columns(List.copyOf(names.values()));
        if (source.indexOf(group.into()) >= 0) {
            throw DeltagateException.input(
                    "the export has a column " + group.into() + " of its own; give group.into another name");
        }
        shared = new Columns(source.names().stream()
                .filter(name -> lineFields.indexOf(name) < 0)
                .toList());
        assembled = new Columns(
                Stream.concat(shared.names().stream(), Stream.of(group.into())).toList());
        sharedAt = shared.names().stream().mapToInt(source::indexOf).toArray();
        linesAt = lineFields.names().stream().mapToInt(source::indexOf).toArray();
    }
}
