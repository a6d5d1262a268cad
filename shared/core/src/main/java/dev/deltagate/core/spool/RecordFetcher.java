package dev.deltagate.core.spool;

import dev.deltagate.core.bytes.Decoder;

/**
 * Fetches length-prefixed records by their {@link BlockWriter#address}. It reads a little ahead: enough to spare a first
 * load most calls, without copying a whole block for each of an ordinary day's few rows. For one thread.
 */
public final class RecordFetcher {
    private static final int AHEAD = 2048;
    private static final int LONGEST_LENGTH = 5;

    private final Spool.Blocks blocks;
    private byte[] window = {};
    private int block = -1;
    private int start;

    public RecordFetcher(Spool spool, String stream) {
        this.blocks = spool.read(stream);
    }

    public byte[] fetch(long address) {
        int wanted = (int) (address / BlockWriter.BLOCK);
        int offset = (int) (address % BlockWriter.BLOCK);
        if (wanted != block || offset < start || offset + LONGEST_LENGTH > start + window.length) {
            window = blocks.get(wanted, offset, AHEAD);
            block = wanted;
            start = offset;
        }
        var in = new Decoder(window, offset - start);
        int length = in.count();
        return in.position() + length <= window.length
                ? in.raw(length)
                : blocks.get(wanted, start + in.position(), length);
    }
}
