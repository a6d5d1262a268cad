package dev.deltagate.formats.table;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Watches a table's cells for a row of totals. "Total" can also be a record's name, so the label is not enough: the row
 * must hold only numbers besides, and leave empty a column that the sampled records all fill.
 */
final class TotalsDetector {
    private static final Pattern LABEL = Pattern.compile("(?i)(grand |sub)?totals?:?");

    private final ColumnKinds records;
    private final List<String> cells = new ArrayList<>();
    private boolean possible;
    private boolean hasGap;

    /** What the row whose cells came last is. */
    enum Finding {
        RECORD,
        /** A total if it ends the table. Its label stands in a column of names. */
        LIKELY_TOTAL,
        TOTAL
    }

    TotalsDetector(int width, List<TopRow> sample) {
        records = new ColumnKinds(
                width,
                sample.stream().filter(row -> !isLabel(row.cells().get(0))).toList());
    }

    void cell(int position, char[] chars, int offset, int length) {
        if (position == 0) {
            hasGap = false;
            cells.clear();
            possible = mayBeLabel(chars, offset, length) && isLabel(new String(chars, offset, length));
        }
        if (possible) {
            String text = new String(chars, offset, length);
            cells.add(text);
            hasGap |= text.isBlank() && records.isAlwaysFilled(position);
            possible = position == 0 || text.chars().noneMatch(Character::isLetter);
        }
    }

    Finding finding() {
        if (!possible || !hasGap) {
            return Finding.RECORD;
        }
        return records.has(0, CellKind.TEXT) ? Finding.LIKELY_TOTAL : Finding.TOTAL;
    }

    /** The cells of a row that is not found to be a record. */
    List<String> cells() {
        return List.copyOf(cells);
    }

    /** Rules out most cells without making a string: every label has an l in one of its last three places. */
    private static boolean mayBeLabel(char[] chars, int offset, int length) {
        for (int i = length - 1; length >= 5 && length <= 13 && i >= length - 3; i--) {
            if (chars[offset + i] == 'l' || chars[offset + i] == 'L') {
                return true;
            }
        }
        return false;
    }

    private static boolean isLabel(String cell) {
        return LABEL.matcher(cell).matches();
    }
}
