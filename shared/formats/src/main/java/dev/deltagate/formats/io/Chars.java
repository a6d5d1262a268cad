package dev.deltagate.formats.io;

import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** What counts as nothing in a text file. */
public final class Chars {
    private static final Pattern STROKE = Pattern.compile("--|==|__");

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

    /** Whether the text holds nothing but what lines are drawn with. */
    public static boolean isDrawing(char[] chars, int from, int to) {
        for (int i = from; i < to; i++) {
            char c = chars[i];
            if (c != '-' && c != '=' && c != '_' && c != '+' && c != '|' && c != ':' && !isPad(c)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the text is a line drawn across a table. A single dash stands for a missing value. */
    public static boolean isRule(char[] chars, int from, int to) {
        return isDrawing(chars, from, to)
                && STROKE.matcher(CharBuffer.wrap(chars, from, to - from)).find();
    }
}
