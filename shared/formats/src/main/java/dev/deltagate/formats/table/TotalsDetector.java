package dev.deltagate.formats.table;

import dev.deltagate.formats.io.Chars;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

    private static final int LONGEST_CELL = 128;

    private final ColumnKinds records;

    // The row's text and where each cell ends, for as long as it may be a total. Most rows never need strings.
    private final char[] text;
    private final int[] ends;
    private boolean gap;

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
        ends = new int[header.row().width() + 1];
        text = new char[ends.length * LONGEST_CELL];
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
        if (!possible || position + 1 >= ends.length) {
            return;
        }
        if (Chars.isBlank(chars, offset, offset + length)) {
            gap |= records.isAlwaysFilled(position);
        } else if (labelPosition < 0) {
            labelPosition = position;
            possible = startsWithWord(chars, offset, length);
        } else {
            possible = !hasSmallLetter(chars, offset, length);
        }
        possible &= length <= LONGEST_CELL;
        if (possible) {
            System.arraycopy(chars, offset, text, ends[position], length);
            ends[position + 1] = ends[position] + length;
        }
    }

    /** For a row that has a cell in each column. */
    Finding finding() {
        boolean suspect = possible && labelPosition >= 0 && (gap || !records.has(labelPosition, CellKind.TEXT));
        return suspect ? judge(cells()) : Finding.RECORD;
    }

    /** The cells of a row that is not found to be a record. */
    List<String> cells() {
        return IntStream.range(1, ends.length)
                .mapToObj(i -> new String(text, ends[i - 1], ends[i] - ends[i - 1]))
                .toList();
    }

    void reset() {
        labelPosition = -1;
        possible = true;
        gap = false;
    }

    private Finding judge(List<String> cells) {
        String label = TopRow.clean(cells.get(labelPosition));
        if (!records.hasRows() || !isLabel(label) || !areAmounts(cells.subList(labelPosition + 1, cells.size()))) {
            return Finding.RECORD;
        }
        boolean alone = LABEL.matcher(label).matches();
        boolean foreign = alone ? !records.has(labelPosition, CellKind.TEXT) : records.holdsFigures(labelPosition);
        if (gap && (foreign || SURE_LABEL.matcher(label).matches())) {
            return Finding.TOTAL;
        }
        if (alone && gap) {
            return Finding.LIKELY_TOTAL;
        }
        boolean likeATotal = alone ? !SHORT_CODE.matcher(label).matches() : hasGapBesideAmounts(cells);
        return likeATotal ? Finding.POSSIBLE_TOTAL : Finding.RECORD;
    }

    private static boolean areAmounts(List<String> cells) {
        return cells.stream().allMatch(AMOUNT.asMatchPredicate())
                && cells.stream().anyMatch(cell -> cell.chars().anyMatch(Character::isDigit));
    }

    /** A record may well lack an amount. */
    private boolean hasGapBesideAmounts(List<String> cells) {
        return IntStream.range(0, cells.size())
                .anyMatch(i -> cells.get(i).isBlank() && records.isAlwaysFilled(i) && !records.has(i, CellKind.NUMBER));
    }

    private static boolean isLabel(String cell) {
        return cell.length() <= LONGEST_CELL
                && startsWithWord(cell.toCharArray(), 0, cell.length())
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
