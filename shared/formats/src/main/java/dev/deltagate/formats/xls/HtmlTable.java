package dev.deltagate.formats.xls;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.sheet.Book;
import dev.deltagate.formats.sheet.SheetRow;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Lays one HTML table's cells out in rows and columns. */
final class HtmlTable {
    private final ReadContext context;
    private final Book.@Nullable Grid grid;

    /** For each column that a cell from above reaches into, the last row that it covers. */
    private final Map<Integer, Long> coveredTo = new HashMap<>();

    private long number;
    private boolean wanted = true;

    /** Without a grid, the table is passed over. */
    HtmlTable(ReadContext context, Book.@Nullable Grid grid) {
        this.context = context;
        this.grid = grid;
    }

    void add(Element tr) {
        if (grid == null || !wanted) {
            return;
        }
        var row = new SheetRow(context, ++number);
        int column = 0;
        for (Element cell : tr.children()) {
            if (!cell.nameIs("td") && !cell.nameIs("th")) {
                continue;
            }
            while (coveredTo.getOrDefault(column, 0L) >= number) {
                column++;
            }
            row.set(column, cell.text());
            long lastRow = number + span(cell, "rowspan") - 1;
            grid.merge(number, lastRow, column);
            int end = Math.min(column + span(cell, "colspan"), Limits.COLUMNS);
            for (int covered = column; covered < end && lastRow > number; covered++) {
                coveredTo.put(covered, lastRow);
            }
            column = end;
        }
        wanted = grid.add(row);
    }

    /** The inner table is a sheet of its own, so this one's cell would lack its text. */
    void refuseInnerTable() {
        if (grid != null) {
            grid.fault(
                    context.refuse(
                            number + 1,
                            "a cell holds another table; if that has the records, set input.sheet to it, and otherwise export as CSV"));
        }
    }

    void end() {
        if (grid != null) {
            grid.end();
        }
    }

    private static int span(Element cell, String attribute) {
        String digits = cell.attr(attribute).strip();
        return !digits.isEmpty() && digits.matches("[1-9]\\d{0,6}") ? Integer.parseInt(digits) : 1;
    }
}
