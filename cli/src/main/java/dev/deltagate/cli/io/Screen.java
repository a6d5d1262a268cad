package dev.deltagate.cli.io;

import static java.util.Objects.requireNonNullElse;

/**
 * The terminal window, as the launcher found it.
 *
 * @param showsOutput whether standard output goes there
 * @param colour whether standard output may have colour
 */
public record Screen(boolean showsOutput, int columns, boolean colour) {
    private static final int USUAL_COLUMNS = 80;

    public static final Screen NONE = new Screen(false, USUAL_COLUMNS, false);

    static Screen system() {
        boolean showsOutput = Boolean.getBoolean("deltagate.screen");
        // A pty that nobody has sized has no columns.
        int columns = Integer.getInteger("deltagate.columns", 0);
        boolean plain =
                !requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty() || "dumb".equals(System.getenv("TERM"));
        return new Screen(showsOutput, columns > 0 ? columns : USUAL_COLUMNS, showsOutput && !plain);
    }
}
