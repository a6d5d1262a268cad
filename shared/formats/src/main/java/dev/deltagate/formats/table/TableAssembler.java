package dev.deltagate.formats.table;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.formats.io.Chars;
import dev.deltagate.formats.io.ReadContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the cells below a header into rows. It leaves out empty rows, empty unnamed columns and repeated headers, and
 * allocates nothing for an ordinary row.
 */
public final class TableAssembler {
    private static final char[] NO_CHARS = {};

    private final ReadContext context;
    private final RowWriter rows;
    private final long headerLine;

    /** Whether the cell at each position belongs to a column. */
    private final boolean[] named;

    /** A bit for the length of each name, which rules out most rows as a repeated header at their first cell. */
    private final long nameLengths;

    /** The size of most rows, which may end in more empty cells than the header does. */
    private final int usualSize;

    private final TotalsDetector totals;

    private Columns columns;
    private int headerSize;

    private final List<String> repeatedNames = new ArrayList<>();
    private int size;
    private long characters;
    private boolean filled;
    private boolean stray;
    private boolean mayBeHeader = true;

    /** Declares the header. The body is a sample of the rows that will follow. */
    public TableAssembler(ReadContext context, TopRow header, List<TopRow> body) {
        this.context = context;
        rows = context.rows();
        headerLine = header.line();
        headerSize = header.size();
        named = new boolean[header.width()];
        var names = new ArrayList<String>();
        long lengths = 0;
        for (int i = 0; i < named.length; i++) {
            int position = i;
            named[i] = header.has(i) || body.stream().anyMatch(row -> row.has(position));
            if (named[i]) {
                names.add(header.has(i) ? header.cells().get(i) : unnamed(i));
                lengths |= 1L << header.cells().get(i).length();
            }
        }
        nameLengths = lengths;
        totals = new TotalsDetector(body);
        usualSize = body.stream()
                .mapToInt(TopRow::size)
                .distinct()
                .filter(n -> body.stream().filter(row -> row.size() == n).count() * 2 > body.size())
                .findAny()
                .orElse(headerSize);
        columns = context.columns(names, headerLine);
        rows.header(columns, headerLine);
    }

    public long headerLine() {
        return headerLine;
    }

    public void cell(char[] chars, int offset, int length, long line) {
        characters += length;
        if (characters > Limits.RECORD_BYTES || size >= Limits.COLUMNS) {
            throw context.rowTooLarge(line);
        }
        if (size < named.length && named[size]) {
            rows.cell(chars, offset, length);
            filled = filled || !Chars.isBlank(chars, offset, offset + length);
            mayBeHeader = mayBeHeader && isName(chars, offset, length);
        } else if (!Chars.isBlank(chars, offset, offset + length)) {
            rows.cell(chars, offset, length);
            filled = true;
            stray = true;
        }
        totals.cell(size++, chars, offset, length);
    }

    /** Ends a row of a format that does not store empty cells. */
    public void endSparseRow(long line) {
        while (size < named.length) {
            cell(NO_CHARS, 0, 0, line);
        }
        size = stray ? size : named.length;
        endRow(line);
    }

    public void endRow(long line) {
        if (!filled) {
            rows.discard();
        } else if (mayBeHeader && adoptRepeatedHeader()) {
            rows.discard();
        } else if (stray && size <= headerSize) {
            rows.malformed(
                    line, "the row has text in a column that the header on line " + headerLine + " does not name");
        } else if (stray || size < named.length || (size > headerSize && size != usualSize)) {
            rows.malformed(
                    line,
                    "the row has " + size + (size == 1 ? " cell" : " cells") + " where the header has " + named.length
                            + "; quote cells that hold the delimiter, or set input.skip-first or skip-last for titles"
                            + " and trailers");
        } else if (totals.found()) {
            rows.malformed(line, "the row looks like a total, not a record; set input.skip-last to leave it out");
        } else {
            rows.end(columns, line);
        }
        repeatedNames.clear();
        size = 0;
        characters = 0;
        filled = false;
        stray = false;
        mayBeHeader = true;
    }

    private boolean isName(char[] chars, int offset, int length) {
        boolean padded = length > 0 && (Chars.isPad(chars[offset]) || Chars.isPad(chars[offset + length - 1]));
        if (!padded && (nameLengths & (1L << length)) == 0) {
            return false;
        }
        if (length > 0 && !padded && !startsAName(chars[offset], length)) {
            return false;
        }
        String name = TopRow.clean(new String(chars, offset, length));
        int column = columns.indexOf(name.isEmpty() ? unnamed(size) : name);
        return column >= 0 && repeatedNames.add(columns.names().get(column));
    }

    private boolean startsAName(char first, int length) {
        char folded = Character.toLowerCase(first);
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.folded(i);
            if (name.charAt(0) == folded && columns.names().get(i).length() == length) {
                return true;
            }
        }
        return false;
    }

    /** Where two exports were joined, the second may have its columns in another order. */
    private boolean adoptRepeatedHeader() {
        if (stray || repeatedNames.size() != columns.size()) {
            return false;
        }
        if (!repeatedNames.equals(columns.names())) {
            if (repeatedNames.stream().distinct().count() < columns.size()) {
                return false;
            }
            columns = new Columns(repeatedNames);
        }
        headerSize = size;
        return true;
    }

    private static String unnamed(int position) {
        return "column" + (position + 1);
    }
}
