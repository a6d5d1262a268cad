package dev.deltagate.core.internal.work;

import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;

/**
 * Where a row stands in its run.
 *
 * @param index the row's 0-based number in its part
 */
public record Position(int part, long index, long line) implements Comparable<Position> {
    /** For a key that has no row. It sorts last. */
    public static final Position NONE = new Position(Integer.MAX_VALUE, 0, 0);

    public static Position read(Decoder in) {
        return new Position(in.count(), in.number(), in.number());
    }

    public void write(Encoder out) {
        out.number(part).number(index).number(line);
    }

    public boolean isRow() {
        return part != NONE.part;
    }

    /** Names this row for someone who is looking at another. */
    public String seenFrom(Position other) {
        return "line " + line + (part == other.part ? "" : " of part " + (part + 1));
    }

    @Override
    public int compareTo(Position other) {
        return part != other.part ? Integer.compare(part, other.part) : Long.compare(index, other.index);
    }
}
