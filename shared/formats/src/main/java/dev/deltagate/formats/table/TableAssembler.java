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
 * Turns the cells below a header into rows. It leaves out empty rows, empty unnamed columns, rules, totals and repeated
 * headers.
 */
public final class TableAssembler {
    private static final char[] NO_CHARS = {};

    private final ReadContext context;
    private final RowWriter rows;
    private final long headerLine;

    /** Whether the cell at each position belongs to a column. */
    private final boolean[] named;

    private final int usualSize;
    private final Columns columns;
    private final boolean hasFigureColumn;
    private final RepeatedHeader repeatedHeader;
    private final TotalsDetector totals;
    private int headerSize;
    private long count;
    private boolean endsInRow;

    /** A row that is a total if no record follows. */
    private @Nullable Waiting waiting;

    // The current row.
    private int size;
    private long characters;
    private boolean filled;
    private boolean stray;
    private boolean drawn = true;
    private boolean ruled;

    private record Waiting(long line, List<String> cells, TotalsDetector.Finding finding) {}

    /**
     * Declares the header, and accounts for the lines above it.
     *
     * @param top the rows that the header was found among
     */
    public TableAssembler(ReadContext context, Header found, List<TopRow> top) {
        new HeaderCheck(context, found).run();
        TopRow header = found.row();
        this.context = context;
        rows = context.rows();
        headerLine = header.line();
        headerSize = header.size();
        usualSize = found.usualSize();
        named = new boolean[header.width()];
        var written = new ArrayList<String>();
        var names = new ArrayList<String>();
        for (int i = 0; i < named.length; i++) {
            int position = i;
            named[i] = header.has(i) || found.body().stream().anyMatch(row -> row.has(position));
            if (named[i]) {
                written.add(header.cell(i));
                names.add(header.has(i) ? header.cell(i) : ColumnNames.unnamed(i));
            }
        }
        columns = ColumnNames.distinct(context, names, headerLine);
        repeatedHeader = new RepeatedHeader(written);
        totals = new TotalsDetector(found);
        hasFigureColumn = headerLine == 0
                && new ColumnKinds(
                                named.length,
                                found.records().stream()
                                        .filter(row -> !row.hasNamesOf(header))
                                        .toList())
                        .hasFigureColumn();
        rows.skipped(top.stream().filter(row -> row.line() < headerLine).count());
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
            repeatedHeader.cell(chars, offset, length);
        } else if (!Chars.isBlank(chars, offset, offset + length)) {
            rows.cell(chars, offset, length);
            filled = true;
            stray = true;
        }
        if (drawn) {
            drawn = Chars.isDrawing(chars, offset, offset + length);
            ruled = drawn && (ruled || Chars.isRule(chars, offset, offset + length));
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
        } else if (ruled) {
            skip();
        } else if (isRepeatedHeader(line)) {
            headerSize = size;
            skip();
        } else if (isWhole()) {
            endWholeRow(line);
        } else {
            rows.malformed(line, fault());
            count++;
            endsInRow = true;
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
        if (waiting != null) {
            // If the ledger knows its key, it is a record after all, and the engine holds the run.
            addCells(waiting);
            rows.leftOut(columns, waiting.line);
            rows.skipped(1);
            waiting = null;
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

    /** The names in another order could be a record, or head a second export whose columns would then be swapped. */
    private boolean isRepeatedHeader(long line) {
        if (stray || !repeatedHeader.foundInAnyOrder()) {
            return false;
        }
        if (repeatedHeader.found()) {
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

    private void endWholeRow(long line) {
        TotalsDetector.Finding finding = totals.finding();
        if (finding == TotalsDetector.Finding.RECORD) {
            rows.end(columns, line);
            count++;
            endsInRow = true;
            passOnWaiting();
        } else if (finding == TotalsDetector.Finding.TOTAL) {
            skip();
        } else {
            rows.discard();
            passOnWaiting();
            waiting = new Waiting(line, totals.cells(), finding);
        }
    }

    private void passOnWaiting() {
        if (waiting == null) {
            return;
        }
        addCells(waiting);
        if (waiting.finding == TotalsDetector.Finding.POSSIBLE_TOTAL) {
            rows.end(columns, waiting.line);
        } else {
            rows.malformed(waiting.line, "the row looks like a total, but is not the last row, so it may be a record");
        }
        waiting = null;
        count++;
    }

    private void addCells(Waiting row) {
        for (int i = 0; i < named.length; i++) {
            if (named[i]) {
                rows.cell(row.cells.get(i));
            }
        }
    }

    private void skip() {
        rows.discard();
        rows.skipped(1);
    }

    private void reset() {
        repeatedHeader.reset();
        totals.reset();
        size = 0;
        characters = 0;
        filled = false;
        stray = false;
        drawn = true;
        ruled = false;
    }
}
