package dev.deltagate.core.spool;

/**
 * One run's scratch space, so that memory follows a shard and not the file. It holds named streams of blocks. Names
 * are relative paths of ASCII letters, digits and {@code ._-/}. Thread-safe, with one writer to a stream.
 */
public interface Spool extends AutoCloseable {
    /** Adds a copy of the first {@code length} bytes to a stream, as its next block. */
    void append(String stream, byte[] block, int length);

    /** Opens a stream, which is empty if nothing was appended. */
    Blocks read(String stream);

    /** Gives back the space of a stream that nobody will read again. */
    void drop(String stream);

    /** Frees local space. */
    @Override
    void close();

    /** A stream's blocks, for one thread. */
    interface Blocks {
        int count();

        /** Up to {@code most} bytes of a block, from an offset inside it. */
        byte[] get(int index, int offset, int most);

        default byte[] get(int index) {
            return get(index, 0, Integer.MAX_VALUE);
        }
    }
}
