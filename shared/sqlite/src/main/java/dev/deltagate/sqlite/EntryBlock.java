package dev.deltagate.sqlite;

import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Ledger.Write;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A cursor over packed records. Each is a sized key and a sized entry, which is empty for a delete. A CRC-32C ends the
 * block, since SQLite checks no content and a garbled key would be sent as a delete.
 */
final class EntryBlock {
    private static final byte[] DELETED = {};

    private final byte[] data;
    private final Decoder in;
    private int recordStart;
    private int entryStart;

    EntryBlock(byte[] data) {
        this.data = data;
        this.in = new Decoder(data);
    }

    static byte[] of(List<Write> writes) {
        var out = new Encoder(writes.size() * 64);
        for (Write write : writes) {
            Entry entry = write.entry();
            out.sized(write.key().utf8()).sized(entry == null ? DELETED : entry.encode());
        }
        return seal(out);
    }

    static byte[] seal(Encoder records) {
        return ByteBuffer.allocate(records.size() + Integer.BYTES)
                .put(records.array(), 0, records.size())
                .putInt(checksum(records.array(), records.size()))
                .array();
    }

    boolean intact() {
        int end = data.length - Integer.BYTES;
        return end >= 0 && ByteBuffer.wrap(data).getInt(end) == checksum(data, end);
    }

    boolean hasNext() {
        return in.position() < data.length - Integer.BYTES;
    }

    /** Moves to the next record. */
    Key next() {
        recordStart = in.position();
        var key = new Key(in.sized());
        entryStart = in.skip(in.count());
        return key;
    }

    boolean deleted() {
        return entryStart == in.position();
    }

    Entry entry() {
        return Entry.decode(new Decoder(data, entryStart));
    }

    void copyRecordTo(Encoder out) {
        out.raw(data, recordStart, in.position() - recordStart);
    }

    private static int checksum(byte[] bytes, int length) {
        var crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
