package dev.deltagate.core.source;

import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;

/**
 * Takes a source's rows, in order, on one thread: a row's cells one by one, then {@link #end}. Any call may throw to
 * stop the read. Lines are 1-based; a format without lines gives the row's number.
 */
public interface RowWriter {
    /** Starts one of several files in an archive. Each is a part of the run, to which the calls that follow apply. */
    default void part(String uri) {}

    /** Declares the columns before the first row. Formats whose records each name their own fields never call it. */
    void header(Columns columns, long line);

    /** Adds a cell of a table: text, or an empty cell if the length is 0. The array may be reused afterwards. */
    default void cell(char[] chars, int offset, int length) {
        cell(new String(chars, offset, length));
    }

    /** Adds a cell of a table: text, or an empty cell if there is none. */
    default void cell(String text) {
        value(text.isEmpty() ? Value.Nothing.EMPTY : new Value.Text(text));
    }

    /** Adds a typed or nested cell. */
    void value(Value value);

    /** Ends a row that has exactly one cell per column. */
    void end(Columns columns, long line);

    /** Forgets the cells added since the last row: they were an empty row or a repeated header. */
    void discard();

    /**
     * Ends a row that could not be split into fields, which withholds the run's deletes. The cells added since the
     * last row (the cells as parsed, or the whole line as one) go to the rejects output.
     *
     * @param reason holds no record values
     */
    void malformed(long line, String reason);

    /** Counts lines that are no record and not blank: titles, repeated headers, rules, totals and trailers. */
    default void skipped(long lines) {}

    /**
     * Ends a row, with exactly one cell per column, that {@code skip-last} leaves out. It is no record, but if its key is
     * a stored one, the trailer is gone and the run is held. It counts as skipped only through {@link #skipped}.
     */
    default void leftOut(Columns columns, long line) {
        discard();
    }

    /** Says that the part's last record is on a line without a line end, so that it may be cut short. */
    default void unfinished() {}

    /** Says that the part states its own number of records, and has just that many. */
    default void counted() {}

    /** Passes on the number of records that the part states for the whole run, for the engine to check. */
    default void total(long records) {}
}
