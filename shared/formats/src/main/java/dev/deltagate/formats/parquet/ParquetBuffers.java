package dev.deltagate.formats.parquet;

import dev.deltagate.core.spool.TempFile;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferAllocator;

/** The library loads a whole row group, however large. What is past a share of the heap goes to a mapped file. */
final class ParquetBuffers implements ByteBufferAllocator, AutoCloseable {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private final TempFile overflow = new TempFile();
    private long onHeap;
    private long mapped;

    /** Call when no earlier buffer is in use. */
    void reuse() {
        onHeap = 0;
        mapped = 0;
    }

    @Override
    public ByteBuffer allocate(int size) {
        if (onHeap + size <= HEAP_BYTES) {
            onHeap += size;
            return ByteBuffer.allocate(size);
        }
        mapped += size;
        return overflow.map(mapped - size, size);
    }

    @Override
    public void release(ByteBuffer buffer) {
        // The collector frees them.
    }

    @Override
    public boolean isDirect() {
        return false;
    }

    @Override
    public void close() {
        overflow.close();
    }
}
