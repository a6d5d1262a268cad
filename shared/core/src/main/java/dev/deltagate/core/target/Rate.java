package dev.deltagate.core.target;

import java.util.regex.Pattern;

/** At most so many requests in any window of this length. */
public record Rate(int requests, long windowMillis) {
    public static final Rate UNLIMITED = new Rate(Integer.MAX_VALUE, 1_000);

    private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,5})(?:/([sm]))?");

    /** Reads {@code 50}, {@code 50/s} or {@code 600/m}. Throws {@link IllegalArgumentException} for anything else. */
    public static Rate parse(String text) {
        var form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a rate; give whole requests a second, as in 50, or a minute, as in 30/m");
        }
        return new Rate(Integer.parseInt(form.group(1)), "m".equals(form.group(2)) ? 60_000 : 1_000);
    }

    /** Rounded down. */
    public int perSecond() {
        return (int) (requests * 1_000L / windowMillis);
    }
}
