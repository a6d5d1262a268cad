package dev.deltagate.formats.table;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.formats.io.Chars;
import dev.deltagate.formats.io.ReadContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the cells below a header into rows. It leaves out empty rows, empty unnamed columns, totals and repeated
 * headers, and allocates nothing for an ordinary row.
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

    private final boolean hasFigureColumn;
    private final Columns columns;
    private int headerSize;
    private long count;
    private boolean endsInRow;

    /** A row that is a total if no other follows. */
    private @Nullable TopRow likelyTotal;

    private final List<String> repeatedNames = new ArrayList<>();
    private int size;
    private long characters;
    private boolean filled;
    private boolean stray;
    private boolean mayBeHeader = true;

    /** Declares the header, and accounts for the titles above it. */
    public TableAssembler(ReadContext context, Header found) {
        found.refuseRecordsAbove(context);
        context.rows().skipped(found.index());
        TopRow header = found.row();
        List<TopRow> body = found.body();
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
        totals = new TotalsDetector(named.length, body);
        hasFigureColumn = new ColumnKinds(
                        named.length,
                        body.stream()
                                .filter(row -> !row.cells().containsAll(names))
                                .toList())
                .hasFigureColumn();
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

    /** Fills up a row of a format that does not store empty cells. */
    public void pad(long line) {
        while (size < named.length) {
            cell(NO_CHARS, 0, 0, line);
        }
        size = stray ? size : named.length;
    }

    public void endRow(long line) {
        endsInRow = false;
        if (!filled) {
            rows.discard();
        } else if (mayBeHeader && isRepeatedHeader(line)) {
            headerSize = size;
            skip();
        } else if (!isWhole()) {
            rows.malformed(line, fault());
            counted();
        } else {
            endWholeRow(line);
        }
        reset();
    }

    /** Ends a row that {@code skip-last} covers. */
    public void leaveOut(long line) {
        if (filled && isWhole()) {
            rows.leftOut(columns, line);
        } else {
            rows.discard();
        }
        reset();
    }

    /** Ends the table, and returns how many rows were passed on, malformed ones included. */
    public long finish() {
        if (likelyTotal != null) {
            // If the ledger knows its key, it is a record after all, and the engine holds the run.
            addCells(likelyTotal);
            rows.leftOut(columns, likelyTotal.line());
            rows.skipped(1);
            likelyTotal = null;
        }
        return count;
    }

    /** Whether the last row was passed on. */
    public boolean endsInRow() {
        return endsInRow;
    }

    private boolean isWhole() {
        return !stray && size >= named.length && (size <= headerSize || size == usualSize);
    }

    private String fault() {
        if (stray && size <= headerSize) {
            return "the row has text in a column that the header on line " + headerLine + " does not name";
        }
        return "the row has " + size + (size == 1 ? " cell" : " cells") + " where the header has " + named.length
                + "; quote cells that hold the delimiter, or set input.skip-first or skip-last for titles"
                + " and trailers";
    }

    private void endWholeRow(long line) {
        TotalsDetector.Finding finding = totals.finding();
        if (finding == TotalsDetector.Finding.RECORD) {
            rows.end(columns, line);
            counted();
        } else if (finding == TotalsDetector.Finding.TOTAL) {
            skip();
        } else {
            rows.discard();
            rejectLikelyTotal();
            likelyTotal = new TopRow(line, totals.cells());
        }
    }

    private void counted() {
        count++;
        endsInRow = true;
        rejectLikelyTotal();
    }

    private void rejectLikelyTotal() {
        if (likelyTotal != null) {
            addCells(likelyTotal);
            rows.malformed(
                    likelyTotal.line(), "the row looks like a total, but is not the last row, so it may be a record");
            likelyTotal = null;
            count++;
        }
    }

    private void addCells(TopRow row) {
        for (int i = 0; i < named.length; i++) {
            if (named[i]) {
                rows.cell(row.cells().get(i));
            }
        }
    }

    private void skip() {
        rows.discard();
        rows.skipped(1);
    }

    private void reset() {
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

    /** The names in another order could be a record, or head a second export whose columns would then be swapped. */
    private boolean isRepeatedHeader(long line) {
        if (stray || repeatedNames.size() != columns.size() || !repeatedNames.containsAll(columns.names())) {
            return false;
        }
        if (repeatedNames.equals(columns.names())) {
            return true;
        }
        boolean belowAnyHeader = count > 0 || context.input().skipFirst() > 0;
        if (headerLine == 0 && belowAnyHeader && !hasFigureColumn) {
            return false;
        }
        throw context.refuse(
                line,
                "this row reads like the header in another order; if it starts another export, give that as a file of its own, and if it is a record, list the columns in input.header and set input.skip-first: "
                        + Math.max(headerLine, 1));
    }

    private static String unnamed(int position) {
        return "column" + (position + 1);
    }
}
