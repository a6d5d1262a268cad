package dev.deltagate.formats.table;

import java.util.regex.Pattern;

/** What a cell looks like. Comparing a row's kinds with those of the records tells titles and totals from them. */
public enum CellKind {
    EMPTY,
    NUMBER,
    DATE,
    /** One word with a digit in it, such as {@code P100}. */
    CODE,
    TEXT;

    private static final Pattern NUMBER_FORM =
            Pattern.compile("[-+(]?\\p{Sc}? ?[-+]?\\d[\\d.,' \u00a0\u202f]*+[\\p{Sc}%]?[-)]?");
    private static final Pattern DATE_FORM =
            Pattern.compile("\\d{1,4}([-./]\\d{1,4}){2}([ T][-+\\d:.Z ]++)?|\\d\\d?:\\d\\d[\\d:.]*+");
    private static final Pattern CODE_FORM = Pattern.compile("[^\\s\\d]*+\\d\\S*+");

    /** The kind of a cell without padding. */
    public static CellKind of(String cell) {
        if (cell.isEmpty()) {
            return EMPTY;
        }
        // Every read sorts a hundred rows before the JIT has started, so words are kept from the patterns.
        boolean word = Character.isLetter(cell.charAt(0));
        if (!word && DATE_FORM.matcher(cell).matches()) {
            return DATE;
        }
        if (!word && NUMBER_FORM.matcher(cell).matches()) {
            return NUMBER;
        }
        return cell.indexOf(' ') < 0 && CODE_FORM.matcher(cell).matches() ? CODE : TEXT;
    }

    public boolean isFigure() {
        return this == NUMBER || this == DATE;
    }
}
