package dev.deltagate.cli.table;

import java.util.regex.Pattern;

/** What becomes of a cell that a spreadsheet would run. */
enum Formulas {
    REFUSE,
    KEEP,
    ESCAPE;

    private static final String STARTS = "=+-@＝＋－＠";

    /** Signed numbers, amounts and telephone numbers. */
    private static final Pattern HARMLESS = Pattern.compile("[+-][\\d .,()/-]*+([eE][+-]?\\d+)?%?");

    boolean refuses(String cell) {
        return this == REFUSE && wouldRun(cell);
    }

    /** The cell as it is written. */
    String apply(String cell) {
        return this == ESCAPE && wouldRun(cell) ? "'" + cell : cell;
    }

    private static boolean wouldRun(String cell) {
        String text = cell.stripLeading();
        return !text.isEmpty()
                && STARTS.indexOf(text.charAt(0)) >= 0
                && !HARMLESS.matcher(text).matches();
    }
}
