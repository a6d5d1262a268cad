package dev.deltagate.cli.diff;

import dev.deltagate.cli.io.Screen;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Lays out a table of styled text by the width that its characters take on a terminal. */
final class Grid {
    private static final int GAP = 2;
    private static final int NARROWEST = 14;

    /** The column after the margin names the row, so it is the last to be narrowed. */
    private static final int NAME_COLUMN = 1;

    /** Where nothing is cut, a longer cell pushes the rest of its row along, and spares the other rows the padding. */
    private static final int WIDEST_PADDING = 60;

    private static final AttributedString ELLIPSIS = new AttributedString("…", AttributedStyle.DEFAULT.faint());

    private final List<List<AttributedString>> rows = new ArrayList<>();
    private final Screen screen;
    private final int linesPerCell;

    /** On a screen, a cell wraps onto so many lines and is then cut. Elsewhere it stays whole, on one line. */
    Grid(Screen screen, int linesPerCell, List<AttributedString> headings) {
        this.screen = screen;
        this.linesPerCell = linesPerCell;
        rows.add(headings);
    }

    void add(List<AttributedString> cells) {
        rows.add(cells);
    }

    /** How many of the columns, from the left, there is room for. */
    int columnsShown() {
        return widths().length;
    }

    List<AttributedString> lines() {
        int[] widths = widths();
        var lines = new ArrayList<AttributedString>();
        for (List<AttributedString> row : rows) {
            List<List<AttributedString>> cells = IntStream.range(0, widths.length)
                    .mapToObj(column -> fit(row.get(column), widths[column]))
                    .toList();
            for (int line = 0; line < cells.stream().mapToInt(List::size).max().orElse(0); line++) {
                lines.add(join(cells, line, widths));
            }
        }
        return lines;
    }

    /** Leaves out the columns that have no room, and then narrows the widest until the rest fit. */
    private int[] widths() {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).columnLength())
                        .max()
                        .orElse(0))
                .map(width -> Math.max(1, Math.min(width, screen.showsOutput() ? screen.columns() : WIDEST_PADDING)))
                .toArray();
        if (!screen.showsOutput()) {
            return widths;
        }
        int count = widths.length;
        // A table that wraps needs all of its columns.
        while (linesPerCell == 1 && count > 1 && total(widths, count, NARROWEST) > screen.columns()) {
            count--;
        }
        int widest = screen.columns();
        while (widest > 2 && total(widths, count, widest) > screen.columns()) {
            widest--;
        }
        return capped(widths, count, widest);
    }

    private int total(int[] widths, int count, int cap) {
        return Arrays.stream(capped(widths, count, cap)).sum() + GAP * (count - 1);
    }

    private int[] capped(int[] widths, int count, int cap) {
        int nameCap = Math.max(cap, screen.columns() * 9 / 20);
        return IntStream.range(0, count)
                .map(column -> Math.min(widths[column], column == NAME_COLUMN ? nameCap : cap))
                .toArray();
    }

    private List<AttributedString> fit(AttributedString cell, int width) {
        if (!screen.showsOutput() || cell.columnLength() <= width) {
            return List.of(cell);
        }
        var lines = new ArrayList<AttributedString>();
        AttributedString rest = cell;
        while (lines.size() < linesPerCell - 1 && rest.columnLength() > width) {
            int end = charsWithin(rest, width);
            int space = rest.toString().lastIndexOf(' ', end - 1);
            end = space >= end / 2 ? space + 1 : end;
            lines.add(rest.subSequence(0, end));
            rest = rest.subSequence(end, rest.length());
        }
        lines.add(
                rest.columnLength() <= width
                        ? rest
                        : AttributedString.join(
                                AttributedString.EMPTY, rest.subSequence(0, charsWithin(rest, width - 1)), ELLIPSIS));
        return lines;
    }

    private static int charsWithin(AttributedString text, int width) {
        return text.columnSubSequence(0, width).length();
    }

    private static AttributedString join(List<List<AttributedString>> cells, int line, int[] widths) {
        var text = new AttributedStringBuilder();
        int padding = 0;
        for (int column = 0; column < widths.length; column++) {
            List<AttributedString> cell = cells.get(column);
            AttributedString piece = line < cell.size() ? cell.get(line) : AttributedString.EMPTY;
            if (piece.length() > 0) {
                text.append(" ".repeat(padding)).append(piece);
                padding = 0;
            }
            padding += Math.max(0, widths[column] - piece.columnLength()) + GAP;
        }
        return text.toAttributedString();
    }
}
