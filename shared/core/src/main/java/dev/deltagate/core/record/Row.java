package dev.deltagate.core.record;

import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import java.util.Arrays;

/** A window on one row's {@link Cells}. It moves from row to row, so that reading a row allocates nothing. */
public final class Row {
    private Columns columns = Columns.NONE;
    private byte[] array = new byte[0];
    /** Where each cell starts, then where the last one ends. */
    private int[] starts = new int[1];

    public Row moveTo(Columns rowColumns, byte[] cells, int start) {
        columns = rowColumns;
        array = cells;
        int size = rowColumns.size();
        if (starts.length <= size) {
            starts = new int[size + 1];
        }
        int next = start;
        for (int column = 0; column < size; column++) {
            starts[column] = next;
            int length = cells[next + 1];
            next = length >= 0 ? next + 2 + length : endOfLongCell(cells, next);
        }
        starts[size] = next;
        return this;
    }

    /** A window that stays on this row. */
    public Row copy() {
        return new Row().moveTo(columns, array, starts[0]);
    }

    private static int endOfLongCell(byte[] cells, int start) {
        var in = new Decoder(cells, start + 1);
        return in.count() + in.position();
    }

    /** Moves to a row that {@link #writeTo} wrote with the same header. */
    public Row moveTo(byte[] spooled, Columns header) {
        var in = new Decoder(spooled);
        int length = in.count();
        int start = in.skip(length);
        if (length == 0) {
            return moveTo(header, spooled, start);
        }
        byte[] known = columns.encoded();
        boolean same = Arrays.equals(spooled, start, start + length, known, 0, known.length);
        return moveTo(same ? columns : Columns.decode(new Decoder(spooled, start)), spooled, start + length);
    }

    /** Writes the length, the names unless they are the part's header, and the cells. */
    @SuppressWarnings("ReferenceEquality") // An equal copy is merely written out in full.
    public void writeTo(Encoder out, Columns header) {
        int cells = starts[columns.size()] - starts[0];
        if (columns == header) {
            out.number(cells + 1L).tag(0);
        } else {
            byte[] names = columns.encoded();
            out.number((long) Encoder.sizeOf(names.length) + names.length + cells)
                    .sized(names);
        }
        out.raw(array, starts[0], cells);
    }

    public Columns columns() {
        return columns;
    }

    public byte tag(int column) {
        return array[starts[column]];
    }

    /** Whether the cell is null, empty, or an empty text, list or object. */
    public boolean isEmpty(int column) {
        return array[starts[column] + 1] == 0;
    }

    public Value value(int column) {
        return Cells.read(new Decoder(array, starts[column]));
    }

    public boolean sameCell(int column, Row other, int otherColumn) {
        return Arrays.equals(
                array,
                starts[column],
                starts[column + 1],
                other.array,
                other.starts[otherColumn],
                other.starts[otherColumn + 1]);
    }

    /** Copies a cell as it stands. */
    public void copyCell(int column, Encoder out) {
        out.raw(array, starts[column], starts[column + 1] - starts[column]);
    }

    /** The array that {@link #contentStart} and {@link #contentEnd} point into. */
    public byte[] array() {
        return array;
    }

    public int contentStart(int column) {
        int position = starts[column] + 1;
        while (array[position] < 0) {
            position++;
        }
        return position + 1;
    }

    public int contentEnd(int column) {
        return starts[column + 1];
    }
}
