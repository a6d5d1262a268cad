package dev.deltagate.core.internal.work;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;

/**
 * Where a row stands in its run.
 *
 * @param part as {@link #part(int, int)} numbers it
 * @param index the row's 0-based number in its part
 */
public record Position(int part, long index, long line) implements Comparable<Position> {
    /** For a key that has no row. It sorts last. */
    public static final Position NONE = new Position(Integer.MAX_VALUE, 0, 0);

    /** Numbers a source's file, both 0-based. Groups of sources are read side by side, so each leaves room for an archive. */
    public static int part(int source, int file) {
        return source * Limits.PARTS + file;
    }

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
        int source = part / Limits.PARTS;
        boolean archived = part % Limits.PARTS > 0 || source == other.part / Limits.PARTS;
        String file = archived ? " of file " + (part % Limits.PARTS + 1) : "";
        return "line " + line + (part == other.part ? "" : file + " of part " + (source + 1));
    }

    @Override
    public int compareTo(Position other) {
        return part != other.part ? Integer.compare(part, other.part) : Long.compare(index, other.index);
    }
}
