package dev.deltagate.formats.io;

/** What counts as nothing in a text file. */
public final class Chars {
    private Chars() {}

    /** Whether a character is padding: a space, a control character or a stray byte-order mark. */
    public static boolean isPad(char c) {
        return c <= ' ' || c == '\u00a0' || c == '\ufeff';
    }

    /** Whether a line with this character is more than an empty row. */
    public static boolean isContent(char c) {
        return !isPad(c) && c != ',' && c != ';' && c != '|';
    }

    public static boolean isBlank(char[] chars, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!isPad(chars[i])) {
                return false;
            }
        }
        return true;
    }

    public static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }

    /** A line without the pads and empty cells at its end. */
    public static String withoutEmptyEnd(String line) {
        int end = line.length();
        while (end > 0 && !isContent(line.charAt(end - 1))) {
            end--;
        }
        return line.substring(0, end);
    }
}
