package dev.deltagate.formats.table;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Watches a table's cells for a row of totals. "Total" can also be a record's name, so the label is not enough: the row
 * must hold only numbers besides, and leave empty a column that the sampled records all fill.
 */
final class TotalsDetector {
    private static final Pattern LABEL = Pattern.compile("(?i)(grand |sub)?totals?:?");

    private final BitSet alwaysFilled = new BitSet();
    private boolean possible;
    private boolean hasGap;

    TotalsDetector(List<TopRow> sample) {
        List<TopRow> records =
                sample.stream().filter(row -> !isLabel(row.cells().get(0))).toList();
        int width = records.isEmpty() ? 0 : records.get(0).width();
        for (int i = 0; i < width; i++) {
            int position = i;
            alwaysFilled.set(i, records.stream().allMatch(row -> row.has(position)));
        }
    }

    void cell(int position, char[] chars, int offset, int length) {
        if (position == 0) {
            hasGap = false;
            possible = mayBeLabel(chars, offset, length) && isLabel(new String(chars, offset, length));
        } else if (possible) {
            String text = new String(chars, offset, length).strip();
            hasGap |= text.isEmpty() && alwaysFilled.get(position);
            possible = text.chars().noneMatch(Character::isLetter);
        }
    }

    /** About the row whose cells came last. */
    boolean found() {
        return possible && hasGap;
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
