package dev.deltagate.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input;
import dev.deltagate.formats.io.Chars;
import dev.deltagate.formats.io.LastLines;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.table.TableAssembler;
import dev.deltagate.formats.table.TopRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads delimited text: finds the dialect in the first lines, then streams the cells through a {@link TableAssembler}. */
public final class DelimitedReader extends CsvCells {
    private static final int HEAD_CHARACTERS = 1 << 20;
    private static final Pattern SEPARATOR_LINE =
            Pattern.compile("(?i)\\s*+(\"?sep=([^\"\\r\\n])\"?[,;\\t ]*+)[\\r\\n]");
    private static final Pattern OTHER_FORMAT =
            Pattern.compile("(?i)\\s*+(?:((?:\\[\\s*+)?\\{\\s*+\"[^\"]*+\"\\s*+:)|<\\?xml|<!DOCTYPE|<html)");
    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

    private static final String OTHER_QUOTING =
            "if the export never quotes, set input.quote: none, and if it writes \\\", input.quote: backslash";

    private final ReadContext context;
    private final String delimiter;
    private final TableAssembler table;

    /** Whether the header puts a space after each delimiter, which makes that space no part of the cells. */
    private final boolean spaced;

    /** Null if the feed or a quoted header says how the file quotes. */
    private final @Nullable FusedRows fused;

    private boolean inHeader;
    private boolean lastQuoted;
    private int size;

    private DelimitedReader(ReadContext context, Dialect dialect, String fromHeader) {
        super(context.input().quote());
        this.context = context;
        delimiter = dialect.delimiter();
        table = new TableAssembler(context, dialect.header(), dialect.top());
        inHeader = table.headerLine() > 0;
        String header = fromHeader.stripLeading().lines().findFirst().orElse("").stripTrailing();
        spaced = inHeader && dialect.header().row().width() > 1 && isSpaced(header);
        boolean known = context.input().quote() != null || context.page() || (inHeader && header.startsWith("\""));
        fused = known ? null : new FusedRows(delimiter, dialect.header());
    }

    public static void read(ReadContext context, TextInput text) throws IOException {
        String head = head(context, text);
        context.detected().head = head;
        String delimiter = context.input().delimiter();
        Matcher separator = SEPARATOR_LINE.matcher(head);
        if (separator.lookingAt()) {
            delimiter = separator.group(2);
            context.rows().skipped(1);
            head = head.substring(0, separator.start(1)) + head.substring(separator.end(1));
        }
        refuseOtherFormats(context, head);
        Dialect dialect = Dialect.find(context, head, text.ended(), delimiter);
        if (dialect == null && !text.ended()) {
            throw context.limit(1, "no header comes within " + ReadContext.RECORD_LIMIT);
        }
        if (dialect == null) {
            LastLines.finish(context, text, head.lines().count() + 1, 0, (line, number) -> {});
            return;
        }
        context.detected().delimiter = dialect.delimiter();
        String rest = emptyLinesAbove(dialect.header().row().line(), head);
        text.unread(rest);
        var reader = new DelimitedReader(context, dialect, rest);
        reader.stream(text);
        if (reader.table.endsInRow() && text.addedLineEnd()) {
            context.rows().unfinished();
        }
        LastLines.finish(context, text, reader.line(), reader.table.finish(), reader::leaveOut);
    }

    private void leaveOut(String text, long line) {
        leniently(delimiter, text).next();
        table.leaveOut(line);
    }

    @Override
    void cell(char[] chars, int offset, int length, boolean quoted) {
        lastQuoted = quoted;
        if (length > 0 && chars[offset] == '\ufeff' && !quoted) {
            // Joined files bring their byte-order marks along, and one in front of a quote hides it from the parser.
            int quotes = length > 2 && chars[offset + 1] == '"' && chars[offset + length - 1] == '"' ? 1 : 0;
            cell(chars, offset + 1 + quotes, length - 1 - 2 * quotes, true);
        } else if (!inHeader) {
            if (quoted && fused != null) {
                fused.quotedCell(size, chars, offset, length);
            }
            size++;
            int space = spaced && !quoted && length > 0 && chars[offset] == ' ' ? 1 : 0;
            table.cell(chars, offset + space, length - space, line());
        }
    }

    private void stream(TextInput text) throws IOException {
        try {
            for (CsvCells row :
                    parser(delimiter).trimWhitespacesAroundQuotes(spaced).build(this, prepared(text))) {
                // The text ends in a line end, so only a row with an open quote runs into the end of the file.
                if (text.ended() && lastQuoted) {
                    throw refuseQuote("a quote is never closed, or the file is cut off; " + OTHER_QUOTING);
                }
                if (fused != null && fused.found(size)) {
                    throw refuseQuote(
                            "a quoted cell spans lines that each look like a whole row; if they are rows, set input.quote: none, and if they are one cell, input.quote: double");
                }
                size = 0;
                if (inHeader) {
                    inHeader = row.line() < table.headerLine();
                } else {
                    table.endRow(row.line());
                }
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw text.invalid(line());
            }
            throw e.getCause();
        } catch (CsvParseException e) {
            throw explain(e);
        }
    }

    private DeltagateException refuseQuote(String why) {
        if (context.input().quote() == null) {
            context.suggest(context.input().with(Input.Quote.NONE));
        }
        return context.refuse(
                line(),
                context.advise(
                        why,
                        "a quote is never closed, or text follows a closing quote; inside a quoted cell, write a quote as \"\""));
    }

    /** FastCSV wraps whatever is thrown under it, and its own messages quote the input. */
    private RuntimeException explain(CsvParseException wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        }
        RuntimeException cause = wrapper.getCause() instanceof RuntimeException inner ? inner : wrapper;
        if (!(cause instanceof CsvParseException)) {
            return cause;
        }
        return String.valueOf(cause.getMessage()).contains("buffer size")
                ? context.limit(
                        line(),
                        "a cell is longer than " + ReadContext.RECORD_LIMIT
                                + "; if a quote is never closed, see input.quote")
                : refuseQuote("a quote is never closed, or text follows a closing quote; " + OTHER_QUOTING);
    }

    /** Reads enough lines to find the header in. */
    private static String head(ReadContext context, TextInput text) throws IOException {
        var head = new StringBuilder();
        var chunk = new char[1 << 13];
        int lines = 0;
        boolean filled = false;
        try {
            while (lines < 2 * TopRow.SAMPLE && head.length() <= (lines < 2 ? Limits.RECORD_BYTES : HEAD_CHARACTERS)) {
                int count = text.read(chunk);
                if (count < 0) {
                    break;
                }
                for (int i = 0; i < count; i++) {
                    lines += filled && Chars.isLineEnd(chunk[i]) ? 1 : 0;
                    filled = !Chars.isLineEnd(chunk[i]) && (filled || Chars.isContent(chunk[i]));
                }
                head.append(chunk, 0, count);
            }
        } catch (CharacterCodingException e) {
            throw text.invalid(1);
        }
        if (lines == 0 && !text.ended()) {
            throw context.limit(1, "no header line ends within " + ReadContext.RECORD_LIMIT);
        }
        return head.length() > 0 && head.charAt(0) == '\ufeff' ? head.substring(1) : head.toString();
    }

    private static void refuseOtherFormats(ReadContext context, String head) {
        Matcher other = OTHER_FORMAT.matcher(head);
        if (context.input().header().isEmpty() && other.lookingAt()) {
            throw context.refuse("it looks like " + (other.group(1) == null ? "XML or HTML" : "JSON")
                    + ", not delimited text; set input.format, or give the file its extension");
        }
    }

    private boolean isSpaced(String header) {
        boolean tight = Pattern.compile(Pattern.quote(delimiter) + "[^ ]")
                .matcher(header)
                .find();
        return !tight && header.contains(delimiter + " ");
    }

    private static String emptyLinesAbove(long line, String head) {
        Matcher ends = LINE_END.matcher(head);
        int above = 0;
        int start = 0;
        while (above < line - 1 && ends.find()) {
            above++;
            start = ends.end();
        }
        return "\n".repeat(above) + head.substring(start);
    }
}
