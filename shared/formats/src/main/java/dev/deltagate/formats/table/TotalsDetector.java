package dev.deltagate.formats.table;

import dev.deltagate.formats.io.Chars;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Watches a table's cells for a row of totals. "Total" can also be a record's name, so a label is not enough. The row
 * must hold only amounts besides, and differ from the sampled records: by a gap in a column that they all fill, or by
 * having its label in a column of codes or figures.
 */
final class TotalsDetector {
    private static final String WORD =
            "(grand |sub-? ?|sous-)?total(s|e|es|en|t|aux)?|totaal|totais|(end|gesamt|zwischen)?summen?|(ins)?gesamt(ergebnis|betrag)?"
                    + "|sum|summa|somme|suma|soma|razem|celkem|spolu|összesen|yhteensä|i alt|toplam|итого|всего|[合总總小][計计]|합계";
    private static final Pattern LABEL = Pattern.compile("(?iu)(" + WORD + "|\\*+) ?:?");
    private static final Pattern LONGER_LABEL = Pattern.compile("(?iu)(" + WORD + "):? .*|.* (" + WORD + ") ?:?");

    /** No record is called by these. */
    private static final Pattern SURE_LABEL =
            Pattern.compile("(?i)((grand |sub-? ?|sous-)total|zwischensumme|gesamt[seb]).*|.*:");

    /** Such as SUM, which may well be an article's code. */
    private static final Pattern SHORT_CODE = Pattern.compile("[A-Z]{1,4}");

    /** Digits and marks, perhaps with a currency or a unit. */
    private static final Pattern AMOUNT = Pattern.compile("\\P{L}*+([A-Z]{1,3}\\P{L}*+)?");

    private static final int LONGEST_LABEL = 80;

    private final ColumnKinds records;

    /** The row's cells, for as long as it may be a total. */
    private final List<String> cells = new ArrayList<>();

    private int labelPosition = -1;
    private boolean possible = true;

    /** What the row whose cells came last is. */
    enum Finding {
        RECORD,
        /** A total if it ends the table, and otherwise a record. */
        POSSIBLE_TOTAL,
        /** A total if it ends the table, and otherwise too doubtful to be read. */
        LIKELY_TOTAL,
        TOTAL
    }

    TotalsDetector(Header header) {
        records = new ColumnKinds(
                header.row().width(),
                header.records().stream()
                        .filter(row -> !row.hasNamesOf(header.row()))
                        .filter(row -> row.cells().stream()
                                .filter(cell -> !cell.isEmpty())
                                .limit(1)
                                .noneMatch(TotalsDetector::isLabel))
                        .toList());
    }

    void cell(int position, char[] chars, int offset, int length) {
        if (!possible) {
            return;
        }
        if (labelPosition >= 0) {
            possible = !hasSmallLetter(chars, offset, length);
        } else if (!Chars.isBlank(chars, offset, offset + length)) {
            labelPosition = position;
            possible = startsWithWord(chars, offset, length);
        }
        if (possible) {
            cells.add(new String(chars, offset, length));
        }
    }

    Finding finding() {
        if (!possible || labelPosition < 0) {
            return Finding.RECORD;
        }
        boolean amongNames = records.has(labelPosition, CellKind.TEXT);
        boolean gap = hasGap(false);
        if ((amongNames && !gap) || !holdsLabelAndAmounts()) {
            return Finding.RECORD;
        }
        String label = TopRow.clean(cells.get(labelPosition));
        boolean alone = LABEL.matcher(label).matches();
        boolean foreign = alone ? !amongNames : records.holdsFigures(labelPosition);
        if (gap && (foreign || SURE_LABEL.matcher(label).matches())) {
            return Finding.TOTAL;
        }
        if (alone && gap) {
            return Finding.LIKELY_TOTAL;
        }
        return (alone ? !SHORT_CODE.matcher(label).matches() : hasGap(true)) ? Finding.POSSIBLE_TOTAL : Finding.RECORD;
    }

    /** The cells of a row that is not found to be a record. */
    List<String> cells() {
        return List.copyOf(cells);
    }

    void reset() {
        cells.clear();
        labelPosition = -1;
        possible = true;
    }

    private boolean holdsLabelAndAmounts() {
        List<String> rest = cells.subList(labelPosition + 1, cells.size());
        return isLabel(TopRow.clean(cells.get(labelPosition)))
                && records.hasRows()
                && rest.stream().allMatch(AMOUNT.asMatchPredicate())
                && rest.stream().anyMatch(cell -> cell.chars().anyMatch(Character::isDigit));
    }

    /** A record may well lack an amount, so some findings need a gap in a column of another kind. */
    private boolean hasGap(boolean besideAmounts) {
        for (int i = 0; i < cells.size(); i++) {
            if (cells.get(i).isBlank()
                    && records.isAlwaysFilled(i)
                    && !(besideAmounts && records.has(i, CellKind.NUMBER))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isLabel(String cell) {
        return cell.length() <= LONGEST_LABEL
                && (LABEL.matcher(cell).matches() || LONGER_LABEL.matcher(cell).matches());
    }

    /** Rules out codes and figures without making a string. */
    private static boolean startsWithWord(char[] chars, int offset, int length) {
        for (int i = offset; i < offset + length && chars[i] != ' '; i++) {
            if (chars[i] >= '0' && chars[i] <= '9') {
                return false;
            }
        }
        return true;
    }

    private static boolean hasSmallLetter(char[] chars, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            if (chars[i] >= 'a' && chars[i] <= 'z') {
                return true;
            }
        }
        return false;
    }
}
