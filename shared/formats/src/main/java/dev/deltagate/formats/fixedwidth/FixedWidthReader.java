package dev.deltagate.formats.fixedwidth;

import dev.deltagate.core.feed.Input;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.formats.io.Chars;
import dev.deltagate.formats.io.LastLines;
import dev.deltagate.formats.io.Lines;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.table.CellKind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts each line at the feed's column positions, and trims the pads. */
public final class FixedWidthReader {
    /** After this many full lines and no short one, the file is taken to be one whose lines are never trimmed. */
    private static final int FULL_LINES = 20;

    private final ReadContext context;
    private final TextInput text;
    private final RowWriter rows;
    private final Lines lines;
    private final Columns columns;
    private final Charset charset;
    private final boolean inBytes;
    private final int asciiWidth;

    // Each column's start and end: in the feed's units, and as indexes into the current line.
    private final long[] edges;
    private final int[] cuts;

    /** The length of a line that fills the layout, up to a last column without a width. */
    private final long fullLength;

    private long length;
    private long fullLines;
    private boolean sawShort;
    private boolean sawPadded;
    private long count;
    private List<String> heading = List.of();

    public FixedWidthReader(ReadContext context, TextInput text) {
        List<Input.Column> layout = context.input().columns();
        if (layout.isEmpty()) {
            throw context.refuse("a fixed-width file needs input.columns");
        }
        this.context = context;
        this.text = text;
        rows = context.rows();
        lines = new Lines(context, text);
        columns = context.columns(layout.stream().map(Input.Column::name).toList(), 1);
        charset = text.charset();
        inBytes = context.input().units() == Input.Units.BYTES;
        asciiWidth = inBytes ? bytesOf('a') : 1;
        edges = new long[layout.size() * 2];
        cuts = new int[edges.length];
        for (int i = 0; i < layout.size(); i++) {
            Integer width = layout.get(i).width();
            edges[2 * i] = layout.get(i).start() - 1L;
            edges[2 * i + 1] = width == null ? Long.MAX_VALUE : edges[2 * i] + width;
        }
        fullLength = edges[edges.length - (edges[edges.length - 1] == Long.MAX_VALUE ? 2 : 1)];
    }

    public void read() throws IOException {
        rows.header(columns, 1);
        while (lines.advance()) {
            String fault = cut();
            boolean mayBeHeading = spellsMostNames();
            refuseReorderedHeading();
            if (mayBeHeading && isHeading()) {
                heading = cells();
                rows.skipped(1);
            } else if (Chars.isRule(lines.chars(), lines.start(), lines.end())) {
                rows.skipped(1);
            } else if (mayBeHeading) {
                emit(
                        "the line reads like a header, but not like one at the top; name input.columns as the header does");
            } else {
                emit(fault == null ? check() : fault);
            }
        }
        LastLines.finish(context, text, lines.number() + 1, count, this::leaveOut);
    }

    private void emit(@Nullable String fault) {
        count++;
        if (fault == null) {
            addCells();
            rows.end(columns, lines.number());
        } else {
            rows.cell(lines.chars(), lines.start(), lines.end() - lines.start());
            rows.malformed(lines.number(), fault);
        }
        if (lines.isUnfinished()) {
            rows.unfinished();
        }
    }

    private void leaveOut(String line, long number) {
        lines.moveTo(line, number);
        if (cut() == null) {
            addCells();
            rows.leftOut(columns, number);
        }
    }

    private void addCells() {
        for (int i = 0; i < cuts.length; i += 2) {
            rows.cell(lines.chars(), cuts[i], cuts[i + 1] - cuts[i]);
        }
    }

    private List<String> cells() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> Columns.fold(new String(lines.chars(), cuts[2 * i], cuts[2 * i + 1] - cuts[2 * i])))
                .toList();
    }

    /** Fills {@link #cuts} and {@link #length}; returns what is wrong with the line, if anything. */
    private @Nullable String cut() {
        char[] chars = lines.chars();
        int end = lines.end();
        int at = lines.start();
        String fault = null;
        length = 0;
        for (int i = 0; i < edges.length; i++) {
            while (length < edges[i] && at < end) {
                if (chars[at] < 0x80) {
                    length += asciiWidth;
                    at++;
                } else {
                    int point = Character.codePointAt(chars, at, end);
                    length += inBytes ? bytesOf(point) : 1;
                    at += Character.charCount(point);
                }
            }
            cuts[i] = at;
            if (length > edges[i]) {
                fault = "a column ends inside a character; check input.units and input.encoding";
            }
        }
        trim(chars);
        return Chars.isBlank(chars, at, end)
                ? fault
                : "there is text past position " + fullLength + ", where the last column ends; check input.columns"
                        + " and input.units, or set input.skip-first or skip-last for header and trailer lines";
    }

    private void trim(char[] chars) {
        for (int i = 0; i < cuts.length; i += 2) {
            while (cuts[i] < cuts[i + 1] && Chars.isPad(chars[cuts[i]])) {
                cuts[i]++;
            }
            while (cuts[i] < cuts[i + 1] && Chars.isPad(chars[cuts[i + 1] - 1])) {
                cuts[i + 1]--;
            }
        }
    }

    /** A short line is normally just trimmed. These are the signs that it is not. */
    private @Nullable String check() {
        if (length >= fullLength) {
            fullLines++;
            sawPadded |= lines.chars()[lines.end() - 1] == ' ';
            return null;
        }
        if (lines.isUnfinished() && !sawShort && (sawPadded || fullLines >= FULL_LINES)) {
            return "the last line is shorter than all others and has no line end, so the file seems cut off";
        }
        sawShort = true;
        for (int i = lines.start(); i < lines.end(); i++) {
            if (lines.chars()[i] == '\t') {
                return "a tab stands for an unknown number of spaces; pad the columns with spaces";
            }
        }
        return null;
    }

    /** Below the first record, a heading repeats the one at the top or spells every name. */
    private boolean isHeading() {
        return count == 0 || cells().equals(heading) || cells().equals(names());
    }

    /** Under a heading in another order, every record would have its columns swapped. */
    private void refuseReorderedHeading() {
        if (count == 0
                && heading.isEmpty()
                && cells().containsAll(names())
                && !cells().equals(names())
                && context.input().skipFirst() == 0) {
            throw context.refuse(
                    lines.number(),
                    "this reads like a header with the columns in another order; put input.columns in the file's order or, if it is a record, give the columns other names");
        }
    }

    private List<String> names() {
        return columns.names().stream().map(Columns::fold).toList();
    }

    /** A heading may shorten or reword a few of the feed's names, but it holds no figure. */
    private boolean spellsMostNames() {
        int others = 0;
        for (int i = 0; i < columns.size() && others * 2 < columns.size(); i++) {
            String name = columns.names().get(i);
            int size = cuts[2 * i + 1] - cuts[2 * i];
            boolean same = size == name.length()
                    && Character.toLowerCase(lines.chars()[cuts[2 * i]])
                            == columns.folded(i).charAt(0)
                    && name.equalsIgnoreCase(new String(lines.chars(), cuts[2 * i], size));
            others += same ? 0 : 1;
        }
        return others * 2 < columns.size()
                && cells().stream().noneMatch(cell -> CellKind.of(cell).isFigure() && columns.indexOf(cell) < 0);
    }

    private int bytesOf(int point) {
        // The difference leaves out a byte-order mark that the encoder may add.
        return ("a" + Character.toString(point)).getBytes(charset).length - "a".getBytes(charset).length;
    }
}
