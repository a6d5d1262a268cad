package dev.deltagate.delivery.target;

import dev.deltagate.core.base.DeltagateException;
import java.util.regex.Pattern;

/** At most so many requests in any window of this length. */
public record Rate(int requests, long windowMillis) {
    private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,5})(?:/([sm]))?");

    /** Reads {@code 50}, {@code 50/s} or {@code 600/m}. */
    public static Rate parse(String text) {
        var form = FORM.matcher(text);
        if (!form.matches()) {
            throw DeltagateException.setup(
                    "\"" + text + "\" is not a rate; give whole requests a second, as in 50, or a minute, as in 30/m");
        }
        return new Rate(Integer.parseInt(form.group(1)), "m".equals(form.group(2)) ? 60_000 : 1_000);
    }
}
