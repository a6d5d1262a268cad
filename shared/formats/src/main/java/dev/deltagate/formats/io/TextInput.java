package dev.deltagate.formats.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A file's text as the parsers want it: {@code skip-first} lines emptied (so that lines keep their numbers),
 * the {@link LastLines} and a final Ctrl-Z left out, and a line end after the last line.
 */
public final class TextInput extends Reader {
    private static final String NAME_CHARSET = "name the charset in Content-Type";
    private static final int CHUNK = 1 << 16;
    /** The JDK decodes a call's leading ASCII in bulk and the rest byte by byte, so short calls are quicker. */
    private static final int SLICE = 512;

    private final ReadContext context;
    private final Reader in;
    private final Charset charset;

    // The buffer holds what was handed out, up to position; what may be, up to released; and what may be a trailer.
    private char[] buffer = new char[CHUNK];
    private int position;
    private int released;
    private int size;
    private int linesToSkip;
    private int owedLineEnds;
    private boolean afterReturn;
    private boolean started;
    private boolean exhausted;
    private boolean addedLineEnd;
    private boolean ended;

    private TextInput(ReadContext context, InputStream in, Charset charset) {
        this.context = context;
        this.in = new InputStreamReader(in, charset.newDecoder());
        this.charset = charset;
        linesToSkip = context.input().skipFirst();
    }

    public static TextInput open(ReadContext context, InputStream bytes) throws IOException {
        return open(context, bytes, Objects.requireNonNullElse(context.input().encoding(), UTF_8));
    }

    /** A byte-order mark wins over the charset given. */
    public static TextInput open(ReadContext context, InputStream bytes, Charset charset) throws IOException {
        var in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        return new TextInput(context, in, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : charset);
    }

    public Charset charset() {
        return charset;
    }

    /** Whether the file's last line had no line end. Known once that line has been read. */
    public boolean addedLineEnd() {
        return addedLineEnd;
    }

    /** What follows the text that was read, once that has ended. */
    String heldBack() {
        return new String(buffer, released, size - released);
    }

    /** Whether a read has reported the end. */
    public boolean ended() {
        return ended;
    }

    /** The error for a {@link CharacterCodingException}. Decoding runs ahead of the parser's line. */
    public DeltagateException invalid(long line) {
        return context.refuse("there are bytes that are not valid " + charset + ", on line " + Math.max(line, 1)
                + " or after it; " + context.advise("set input.encoding to the file's encoding", NAME_CHARSET)
                + " (such as windows-1252), or save it as UTF-8");
    }

    /** The first characters, left unread. */
    public String peek(int length) throws IOException {
        var start = new char[length];
        try {
            String head = new String(start, 0, IOUtils.read(this, start));
            unread(head);
            return head;
        } catch (CharacterCodingException e) {
            throw invalid(1);
        }
    }

    /** Puts text back in front of what is still to be read. */
    public void unread(String text) {
        int rest = size - position;
        char[] joined = new char[text.length() + rest + CHUNK];
        text.getChars(0, text.length(), joined, 0);
        System.arraycopy(buffer, position, joined, text.length(), rest);
        released += text.length() - position;
        size = text.length() + rest;
        position = 0;
        buffer = joined;
        ended = false;
    }

    @Override
    public int read(char[] to, int offset, int length) throws IOException {
        while (linesToSkip > 0 && skipLine()) {
            linesToSkip--;
            owedLineEnds++;
        }
        if (length == 0) {
            return 0;
        }
        if (owedLineEnds == 0 && !hasMore()) {
            // A parser looks past a CR for its LF, and must not meet the end there.
            owedLineEnds = afterReturn ? 1 : 0;
            ended = !afterReturn;
            afterReturn = false;
            if (ended) {
                return -1;
            }
        }
        if (owedLineEnds > 0) {
            owedLineEnds--;
            to[offset] = '\n';
            return 1;
        }
        int count = Math.min(length, released - position);
        System.arraycopy(buffer, position, to, offset, count);
        position += count;
        afterReturn = buffer[position - 1] == '\r';
        return count;
    }

    private boolean skipLine() throws IOException {
        boolean filled = false;
        for (int length = 0; hasMore(); length++) {
            char next = buffer[position++];
            filled |= Chars.isContent(next);
            if (Chars.isLineEnd(next)) {
                if (next == '\r' && hasMore() && buffer[position] == '\n') {
                    position++;
                }
                context.rows().skipped(filled ? 1 : 0);
                return true;
            }
            if (length > Limits.RECORD_BYTES) {
                throw context.limit(owedLineEnds + 1L, "the line is longer than " + ReadContext.RECORD_LIMIT);
            }
        }
        linesToSkip = 0;
        return false;
    }

    private boolean hasMore() throws IOException {
        while (position == released && !exhausted) {
            makeRoom();
            // A trailer is searched for from the end, so fill the buffer first: rescanning after each read is
            // quadratic.
            do {
                int count = in.read(buffer, size, Math.min(SLICE, buffer.length - 1 - size));
                exhausted = count < 0;
                size += Math.max(count, 0);
            } while (!exhausted && size < buffer.length - 1);
            refuseNul();
            release();
        }
        return position < released;
    }

    /** UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside each letter. */
    private void refuseNul() {
        if (!started && size > 1) {
            started = true;
            if (buffer[0] == 0 ^ buffer[1] == 0) {
                throw context.refuse("it is not " + charset + " text; "
                        + context.advise("set input.encoding", NAME_CHARSET) + " (such as UTF-16LE)");
            }
        }
    }

    private void makeRoom() {
        size -= position;
        System.arraycopy(buffer, position, buffer, 0, size);
        position = 0;
        if (size > Limits.RECORD_BYTES) {
            throw DeltagateException.limit(context.uri() + ": a line, or all that input.skip-last covers, is past "
                    + ReadContext.RECORD_LIMIT);
        }
        if (size > buffer.length / 2) {
            buffer = Arrays.copyOf(buffer, Math.min(buffer.length * 2, Limits.RECORD_BYTES + CHUNK));
        }
    }

    private void release() {
        if (context.input().lastLines() > 0) {
            released = trailerStart();
        } else if (exhausted) {
            size -= size > 0 && buffer[size - 1] == '\u001a' ? 1 : 0;
            addedLineEnd = size > 0 && !Chars.isLineEnd(buffer[size - 1]);
            if (addedLineEnd) {
                buffer[size++] = '\n';
            }
            released = size;
        } else {
            // Two characters stay back, so that the file's end can still be mended.
            released = Math.max(size - 2, 0);
        }
    }

    /** Where the last lines start. Empty lines and empty rows do not count. */
    private int trailerStart() {
        int left = context.input().lastLines();
        boolean filled = false;
        for (int i = size - 1; i >= 0; i--) {
            char c = buffer[i];
            if (!Chars.isLineEnd(c)) {
                filled |= Chars.isContent(c);
            } else if (filled && --left == 0) {
                return i + 1;
            } else {
                filled = false;
            }
        }
        return 0;
    }

    @Override
    public void close() {
        // The export closes the stream under it.
    }
}
