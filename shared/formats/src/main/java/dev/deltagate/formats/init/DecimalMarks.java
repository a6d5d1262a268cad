package dev.deltagate.formats.init;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Watches a column for numbers with a decimal comma. */
final class DecimalMarks {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++|\\d{1,3}([.\\h]\\d{3})++)(,\\d++)?");

    /** This comma may just as well group thousands. */
    private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

    private boolean numbers = true;
    private boolean decimalComma;
    private boolean spaces;

    void add(String value) {
        numbers = numbers && NUMBER.matcher(value).matches();
        decimalComma |= numbers && value.contains(",") && !EITHER.matcher(value).matches();
        spaces |= numbers && value.chars().anyMatch(Character::isSpaceChar);
    }

    /** A locale that writes numbers so, or null if they have no decimal comma. */
    @Nullable
    String locale() {
        if (!numbers || !decimalComma) {
            return null;
        }
        return spaces ? "fr-FR" : "de-DE";
    }
}
