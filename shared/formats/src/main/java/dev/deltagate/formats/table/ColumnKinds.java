package dev.deltagate.formats.table;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The kinds of cell that a sample of records has in each column. */
public final class ColumnKinds {
    private final List<Set<CellKind>> kinds = new ArrayList<>();

    ColumnKinds(int width, List<TopRow> records) {
        for (int i = 0; i < width; i++) {
            Set<CellKind> seen = EnumSet.noneOf(CellKind.class);
            for (TopRow record : records) {
                seen.add(record.kind(i));
            }
            kinds.add(seen);
        }
    }

    public boolean has(int position, CellKind kind) {
        return position < kinds.size() && kinds.get(position).contains(kind);
    }

    public boolean hasRows() {
        return !kinds.isEmpty() && !kinds.get(0).isEmpty();
    }

    boolean isAlwaysFilled(int position) {
        return position < kinds.size() && !kinds.get(position).isEmpty() && !has(position, CellKind.EMPTY);
    }

    /** Whether the column holds nothing but numbers or dates, so that a row with a word there is no record. */
    boolean holdsFigures(int position) {
        return kinds.get(position).stream().anyMatch(CellKind::isFigure)
                && !has(position, CellKind.TEXT)
                && !has(position, CellKind.CODE);
    }

    boolean hasFigureColumn() {
        return IntStream.range(0, kinds.size()).anyMatch(i -> isAlwaysFilled(i) && holdsFigures(i));
    }

    /** Whether most of a row's cells are of a kind that the records have there. */
    boolean resemble(TopRow row) {
        int compared = 0;
        // Titles start with words, so a leading code or figure counts twice.
        int alike = row.has(0) && row.kind(0) != CellKind.TEXT && has(0, row.kind(0)) ? 1 : 0;
        for (int i = 0; i < kinds.size(); i++) {
            if (row.has(i) || isAlwaysFilled(i)) {
                compared++;
                alike += has(i, row.kind(i)) ? 1 : 0;
            }
        }
        boolean namesOverFigures = !row.hasDigit() && row.filled() == kinds.size() && hasFigureColumn();
        return alike * 2 > compared && !namesOverFigures;
    }
}
