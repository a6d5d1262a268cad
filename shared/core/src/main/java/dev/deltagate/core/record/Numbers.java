package dev.deltagate.core.record;

import dev.deltagate.core.base.Limits;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Exact numbers, with one spelling per value. */
public final class Numbers {
    private Numbers() {}

    /** The value, or null if the text is not a number or would take too many digits to write out. */
    public static @Nullable BigDecimal parse(String text) {
        if (text.isEmpty() || text.length() > Limits.NUMBER_DIGITS || Character.isLetter(text.charAt(0))) {
            return null;
        }
        try {
            var number = new BigDecimal(text);
            return Math.abs((long) number.scale()) > Limits.NUMBER_DIGITS ? null : number;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** No exponent, no needless zeros and no minus zero. */
    public static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** The plain spelling of a JSON number. One too large to write out keeps its own. */
    public static String plain(String digits) {
        BigDecimal number = parse(digits);
        return number == null ? digits : plain(number);
    }
}
