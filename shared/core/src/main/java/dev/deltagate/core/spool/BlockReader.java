package dev.deltagate.core.spool;

import dev.deltagate.core.bytes.Decoder;

/** Reads what a {@link BlockWriter} wrote, a block at a time. For one thread. */
public final class BlockReader {
    private static final byte[] NOTHING = {};

    private final Spool.Blocks blocks;
    private Decoder block = new Decoder(NOTHING);
    private int loaded = -1;

    public BlockReader(Spool spool, String stream) {
        this.blocks = spool.read(stream);
    }

    public boolean hasNext() {
        if (!block.hasMore() && loaded + 1 < blocks.count()) {
            block = new Decoder(blocks.get(++loaded));
        }
        return block.hasMore();
    }

    /** Positioned at the next record, once {@link #hasNext} has said that there is one. Read all of it. */
    public Decoder next() {
        return block;
    }
}
