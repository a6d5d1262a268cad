package dev.deltagate.formats.csv;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Hides each {@code \"} from the parser, which knows only doubled quotes, and resolves the escapes in its cells. */
final class BackslashEscapes extends FilterReader {
    /** The second half of a surrogate pair, which in decoded text never follows a backslash. */
    private static final char HIDDEN_QUOTE = Character.MIN_LOW_SURROGATE;

    private boolean escaped;

    BackslashEscapes(Reader text) {
        super(text);
    }

    @Override
    public int read(char[] to, int offset, int length) throws IOException {
        int count = in.read(to, offset, length);
        for (int i = offset; i < offset + count; i++) {
            if (escaped && to[i] == '"') {
                to[i] = HIDDEN_QUOTE;
            }
            escaped = !escaped && to[i] == '\\';
        }
        return count;
    }

    /** Rewrites a cell in place, and returns its new length. A backslash before any other character stays. */
    static int resolve(char[] chars, int offset, int length) {
        int end = offset + length;
        int to = offset;
        int from = offset;
        while (from < end) {
            char next = chars[from++];
            if (next == '\\' && from < end && (chars[from] == '\\' || chars[from] == HIDDEN_QUOTE)) {
                next = chars[from++] == '\\' ? '\\' : '"';
            }
            chars[to++] = next;
        }
        return to - offset;
    }
}
