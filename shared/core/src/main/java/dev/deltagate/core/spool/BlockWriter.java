package dev.deltagate.core.spool;

import dev.deltagate.core.bytes.Encoder;
import java.util.List;

/** Writes records to one spool stream, in blocks that no record straddles. For one thread. */
public final class BlockWriter {
    /** Every record starts at an offset below this. */
    public static final int BLOCK = 1 << 15;

    private final Spool spool;
    private final String stream;
    private Encoder block = new Encoder();
    private int blocks;
    private long records;

    public BlockWriter(Spool spool, String stream) {
        this.spool = spool;
        this.stream = stream;
    }

    /** Where to write the next record; {@link #end} it afterwards. */
    public Encoder out() {
        return block;
    }

    /** The next record's place: its block times {@link #BLOCK}, plus its offset. */
    public long address() {
        return (long) blocks * BLOCK + block.size();
    }

    public void end() {
        records++;
        if (block.size() >= BLOCK) {
            flush();
        }
    }

    public void add(Content record) {
        record.write(block);
        end();
    }

    public long records() {
        return records;
    }

    /** Writes the last block, and returns the stream's name if it holds anything. */
    public List<String> finish() {
        if (block.size() > 0) {
            flush();
        }
        return records == 0 ? List.of() : List.of(stream);
    }

    private void flush() {
        spool.append(stream, block.array(), block.size());
        blocks++;
        // One huge record must not leave each of a hundred writers with a huge buffer.
        block = block.size() > 4 * BLOCK ? new Encoder() : block.resize(0);
    }

    /** A record that writes itself. */
    public interface Content {
        void write(Encoder out);
    }
}
