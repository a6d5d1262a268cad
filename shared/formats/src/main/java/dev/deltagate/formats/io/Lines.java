package dev.deltagate.formats.io;

import dev.deltagate.core.base.Limits;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Walks the lines that are not blank, in one buffer. Unlike {@code readLine}, it stops at a line past the limit. */
public final class Lines {
    private final ReadContext context;
    private final TextInput text;
    private char[] chars = new char[1 << 16];
    private int start;
    private int end;
    private int next;
    private int size;
    private long number;
    private boolean afterReturn;

    public Lines(ReadContext context, TextInput text) {
        this.context = context;
        this.text = text;
    }

    public char[] chars() {
        return chars;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public String text() {
        return new String(chars, start, end - start);
    }

    public long number() {
        return number;
    }

    /** Whether this is the last line and the file ends in the middle of it, as a cut-off file does. */
    public boolean isUnfinished() {
        return next == size && text.addedLineEnd();
    }

    /** Moves to a line that was read elsewhere. */
    public void moveTo(String line, long lineNumber) {
        chars = line.toCharArray();
        start = 0;
        end = chars.length;
        number = lineNumber;
    }

    public boolean advance() throws IOException {
        while (split()) {
            if (!Chars.isBlank(chars, start, end)) {
                // Joined files bring their byte-order marks along.
                while (chars[start] == '\ufeff') {
                    start++;
                }
                return true;
            }
        }
        return false;
    }

    private boolean split() throws IOException {
        start = next;
        end = next;
        while (end < size || fill()) {
            while (end < size && !Chars.isLineEnd(chars[end])) {
                end++;
            }
            if (end == size) {
                continue;
            }
            boolean secondHalf = afterReturn && end == start && chars[end] == '\n';
            afterReturn = chars[end] == '\r';
            next = end + 1;
            if (!secondHalf) {
                number++;
                return true;
            }
            start = next;
            end = next;
        }
        return false;
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(chars, start, chars, 0, size - start);
            size -= start;
            end -= start;
            start = 0;
        }
        if (size > Limits.RECORD_BYTES) {
            throw context.limit(number + 1, "the line is longer than " + ReadContext.RECORD_LIMIT);
        }
        if (size == chars.length) {
            chars = Arrays.copyOf(chars, Math.min(size * 2, Limits.RECORD_BYTES + 1));
        }
        try {
            int count = text.read(chars, size, chars.length - size);
            size += Math.max(count, 0);
            return count >= 0;
        } catch (CharacterCodingException e) {
            throw text.invalid(number + 1);
        }
    }
}
