package dev.deltagate.formats.init;

import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * A 64-bit hash of each value in the first columns, spooled to disk. Equal values have equal hashes, so columns whose
 * hashes never repeat are certainly unique.
 */
final class ValueHashes implements AutoCloseable {
    static final int COLUMNS = 64;

    /** More rows than this are checked a share at a time, which bounds the set at 32 MiB. */
    private static final int ROWS_IN_MEMORY = 2_000_000;

    private final Spool spool = new LocalSpool();
    private final ByteBuffer block = ByteBuffer.allocate(1 << 16);
    private final long[] row = new long[COLUMNS];
    private int width;
    private long rows;
    private int files;
    private long visited;

    void startFile() {
        flush();
        files++;
    }

    int files() {
        return files;
    }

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

    /** Whether no two rows of the files from {@code first} to {@code last} agree in all these columns. */
    boolean isUnique(List<Integer> columns, int first, int last) {
        int[] positions = columns.stream().mapToInt(Integer::intValue).toArray();
        long shares = rows / ROWS_IN_MEMORY + 1;
        for (long share = 0; share < shares; share++) {
            long wanted = share;
            var seen = new LongSet();
            for (int file = first; file <= last; file++) {
                boolean unique = allRows(file, values -> {
                    long hash = combined(values, positions);
                    visited += wanted == 0 ? 1 : 0;
                    return (hash >>> 32) % shares != wanted || seen.add(hash);
                });
                if (!unique) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Tests the rows of a 0-based file until one fails. The array is reused. */
    boolean allRows(int file, Predicate<long[]> test) {
        flush();
        var values = new long[width];
        Spool.Blocks blocks = spool.read(stream(file));
        for (int index = 0; index < blocks.count(); index++) {
            var hashes = ByteBuffer.wrap(blocks.get(index)).asLongBuffer();
            while (hashes.hasRemaining()) {
                hashes.get(values);
                if (!test.test(values)) {
                    return false;
                }
            }
        }
        return true;
    }

    static long combined(long[] values, int[] columns) {
        long hash = 0;
        for (int column : columns) {
            hash = mix(hash + values[column]);
        }
        return hash;
    }

    private static String stream(int file) {
        return "hashes-" + file;
    }

    private void flush() {
        if (block.position() > 0) {
            spool.append(stream(files - 1), block.array(), block.position());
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
