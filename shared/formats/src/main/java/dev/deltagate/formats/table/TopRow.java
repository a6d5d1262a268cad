package dev.deltagate.formats.table;

import dev.deltagate.core.record.Columns;
import dev.deltagate.formats.io.Chars;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One of a table's first rows, kept to find the header. Its cells are cleaned as names are. */
public record TopRow(long line, List<String> cells) {
    /** How many rows that are not empty are searched for the header. */
    public static final int SAMPLE = 100;

    private static final Pattern FIGURE = Pattern.compile("[-+(]?\\d[-\\d.,:/ TZ+%)]*");

    /** Takes off padding, byte-order marks, and quotes that these hid from the parser. */
    public static String clean(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && Chars.isPad(cell.charAt(from))) {
            from++;
        }
        while (from < to && Chars.isPad(cell.charAt(to - 1))) {
            to--;
        }
        boolean quoted = from > 0 && to - from > 1 && cell.charAt(from) == '"' && cell.charAt(to - 1) == '"';
        return quoted ? cell.substring(from + 1, to - 1).strip() : cell.substring(from, to);
    }

    public int size() {
        return cells.size();
    }

    /** The size without empty cells at the end. */
    public int width() {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    boolean has(int position) {
        return position < cells.size() && !cells.get(position).isEmpty();
    }

    String cell(int position) {
        return position < cells.size() ? cells.get(position) : "";
    }

    CellKind kind(int position) {
        return CellKind.of(cell(position));
    }

    /** Whether the row would be well formed under a header of this width. */
    boolean fits(int named) {
        return size() >= named && width() <= named;
    }

    /** Whether this row holds a few labels, each over a group of the other's columns. */
    boolean groups(TopRow below) {
        return size() == below.size() && filled() * 2 <= below.filled();
    }

    /** Whether the row holds the other's cells, in any order and letter case. */
    boolean hasNamesOf(TopRow other) {
        return folded().equals(other.folded());
    }

    private Set<String> folded() {
        return cells.stream().filter(cell -> !cell.isEmpty()).map(Columns::fold).collect(Collectors.toSet());
    }

    boolean hasDigit() {
        return cells.stream().anyMatch(cell -> cell.chars().anyMatch(Character::isDigit));
    }

    /** Names are not numbers or dates, and not labels such as "Exported:". */
    boolean looksLikeNames() {
        return cells.stream().noneMatch(cell -> FIGURE.matcher(cell).matches()) && !isRemark();
    }

    boolean isRule() {
        char[] chars = String.join(" ", cells).toCharArray();
        return Chars.isRule(chars, 0, chars.length);
    }

    /** Whether the row holds one cell, of words. */
    boolean isCaption() {
        return filled() == 1 && CellKind.of(String.join("", cells)) == CellKind.TEXT;
    }

    boolean isRemark() {
        return cells.get(0).endsWith(":") || cells.get(0).startsWith("# ");
    }
}
