package dev.deltagate.formats.table;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The kinds of cell that a sample of records has in each column. */
final class ColumnKinds {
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

    boolean has(int position, CellKind kind) {
        return position < kinds.size() && kinds.get(position).contains(kind);
    }

    boolean isAlwaysFilled(int position) {
        return position < kinds.size() && !kinds.get(position).isEmpty() && !has(position, CellKind.EMPTY);
    }

    /** Whether some column holds nothing but numbers or dates, so that a row of words is no record. */
    boolean hasFigureColumn() {
        return kinds.stream().anyMatch(seen -> !seen.isEmpty() && seen.stream().allMatch(CellKind::isFigure));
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
