package dev.deltagate.formats.init;

import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A 64-bit hash of each value in the first columns, spooled to disk. Equal values have equal hashes, so columns whose
 * hashes never repeat are certainly unique.
 */
final class ValueHashes implements AutoCloseable {
    static final int COLUMNS = 64;

    private static final String STREAM = "hashes";
    /** More rows than this are checked a share at a time, which bounds the set at 32 MiB. */
    private static final int ROWS_IN_MEMORY = 2_000_000;

    private final Spool spool = new LocalSpool();
    private final ByteBuffer block = ByteBuffer.allocate(1 << 16);
    private final long[] row = new long[COLUMNS];
    private int width;
    private long rows;
    private long visited;

    void put(int column, String value) {
        if (column < COLUMNS) {
            long hash = value.length();
            for (int i = 0; i < value.length(); i++) {
                hash = mix(hash + value.charAt(i));
            }
            row[column] = hash;
        }
    }

    /** The first row's number of columns holds for all. */
    void endRow(int columns) {
        width = rows++ == 0 ? Math.min(columns, COLUMNS) : width;
        if (block.remaining() < width * Long.BYTES) {
            flush();
        }
        for (int i = 0; i < width; i++) {
            block.putLong(row[i]);
        }
        Arrays.fill(row, 0);
    }

    int width() {
        return width;
    }

    /** How many rows all checks so far have looked at. */
    long visited() {
        return visited;
    }

    /** Whether no two rows agree in all these columns. Stops at the first repeat. */
    boolean isUnique(List<Integer> columns) {
        flush();
        int[] positions =
                columns.stream().mapToInt(column -> column * Long.BYTES).toArray();
        long shares = rows / ROWS_IN_MEMORY + 1;
        for (long share = 0; share < shares; share++) {
            var seen = new LongSet();
            Spool.Blocks blocks = spool.read(STREAM);
            for (int index = 0; index < blocks.count(); index++) {
                byte[] bytes = blocks.get(index);
                ByteBuffer hashes = ByteBuffer.wrap(bytes);
                for (int start = 0; start < bytes.length; start += width * Long.BYTES) {
                    long hash = 0;
                    for (int position : positions) {
                        hash = mix(hash + hashes.getLong(start + position));
                    }
                    if ((hash >>> 32) % shares == share && !seen.add(hash)) {
                        return false;
                    }
                }
                visited += bytes.length / (width * Long.BYTES) / shares;
            }
        }
        return true;
    }

    private void flush() {
        if (block.position() > 0) {
            spool.append(STREAM, block.array(), block.position());
            block.clear();
        }
    }

    private static long mix(long value) {
        long mixed = value * 0x9e3779b97f4a7c15L;
        return mixed ^ (mixed >>> 29);
    }

    @Override
    public void close() {
        spool.close();
    }

    /** Open addressing, with 0 for a free slot. */
    private static final class LongSet {
        private long[] slots = new long[1 << 10];
        private int size;

        boolean add(long hash) {
            long value = hash == 0 ? 1 : hash;
            int mask = slots.length - 1;
            int slot = (int) value & mask;
            while (slots[slot] != 0 && slots[slot] != value) {
                slot = (slot + 1) & mask;
            }
            if (slots[slot] == value) {
                return false;
            }
            slots[slot] = value;
            if (++size > slots.length * 0.6) {
                long[] old = slots;
                slots = new long[old.length * 2];
                size = 0;
                Arrays.stream(old).filter(kept -> kept != 0).forEach(this::add);
            }
            return true;
        }
    }
}
