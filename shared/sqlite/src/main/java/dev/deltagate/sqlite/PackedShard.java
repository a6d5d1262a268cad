package dev.deltagate.sqlite;

import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Key;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * A shard's entries, packed in blocks by key hash: a scan reads few rows, and a get reads one block. A write adds a
 * patch, in slots -1, -2 and so on, and the patches are folded into the blocks once they weigh a sixteenth as much.
 */
record PackedShard(Database database, String space, int number) {
    private static final int BLOCK_BYTES = 24 << 10;
    private static final int FOLD_RATIO = 16;
    /** What fetching one more row weighs, in bytes. */
    private static final int PATCH_OVERHEAD = 2 << 10;

    private static final String WHERE = " WHERE scope = ? AND shard = ?";

    private record Shape(int blocks, long blockBytes, int patches, long patchBytes) {
        static final Shape EMPTY = new Shape(0, 0, 0, 0);
    }

    /** Patches come newest first. */
    private record Contents(List<byte[]> patches, List<byte[]> blocks) {
        static final Contents EMPTY = new Contents(List.of(), List.of());
    }

    /** Decodes after the transaction, so that scans run side by side. */
    void scan(BiConsumer<Key, Entry> visitor) {
        visit(database.read(Contents.EMPTY, this::all), (key, at) -> visitor.accept(key, at.entry()));
    }

    Map<Key, Entry> get(Collection<Key> keys) {
        var wanted = new HashSet<>(keys);
        var found = new HashMap<Key, Entry>();
        visit(database.read(Contents.EMPTY, sql -> holding(sql, keys)), (key, at) -> {
            if (wanted.contains(key)) {
                found.put(key, at.entry());
            }
        });
        return found;
    }

    void patch(SqlConnection sql, byte[] patch) throws SQLException {
        Shape old = shape(sql);
        var shape = new Shape(old.blocks(), old.blockBytes(), old.patches() + 1, old.patchBytes() + patch.length);
        if ((shape.patchBytes() + (long) shape.patches() * PATCH_OVERHEAD) * FOLD_RATIO <= shape.blockBytes()) {
            insert(sql, -shape.patches(), patch);
        } else {
            Contents contents = all(sql);
            contents.patches().add(0, patch);
            shape = fold(sql, contents, (int) ((shape.blockBytes() + shape.patchBytes()) / BLOCK_BYTES) + 1);
        }
        String replace = "INSERT OR REPLACE INTO shards VALUES (?, ?, ?, ?, ?, ?)";
        sql.update(replace, space, number, shape.blocks(), shape.blockBytes(), shape.patches(), shape.patchBytes());
    }

    private Shape fold(SqlConnection sql, Contents contents, int count) throws SQLException {
        var blocks = new Encoder[count];
        Arrays.setAll(blocks, slot -> new Encoder(count == 1 ? 256 : BLOCK_BYTES * 9 / 8));
        long now = System.currentTimeMillis();
        visit(contents, (key, at) -> {
            if (!at.entry().expiredAt(now)) {
                at.copyRecordTo(blocks[slot(key, count)]);
            }
        });
        sql.update("DELETE FROM blocks" + WHERE, space, number);
        long bytes = 0;
        for (int slot = 0; slot < count; slot++) {
            insert(sql, slot, EntryBlock.seal(blocks[slot]));
            bytes += blocks[slot].size();
        }
        return new Shape(count, bytes, 0, 0);
    }

    /** Visits the latest record of each key, unless that is a delete. */
    private void visit(Contents contents, BiConsumer<Key, EntryBlock> visitor) {
        var patched = new HashSet<Key>();
        for (byte[] patch : contents.patches()) {
            for (EntryBlock block = open(patch); block.hasNext(); ) {
                Key key = block.next();
                if (patched.add(key) && !block.deleted()) {
                    visitor.accept(key, block);
                }
            }
        }
        for (byte[] block : contents.blocks()) {
            visitExcept(patched, open(block), visitor);
        }
    }

    private static void visitExcept(Set<Key> patched, EntryBlock block, BiConsumer<Key, EntryBlock> visitor) {
        while (block.hasNext()) {
            Key key = block.next();
            if (!patched.contains(key)) {
                visitor.accept(key, block);
            }
        }
    }

    private EntryBlock open(byte[] data) {
        var block = new EntryBlock(data);
        if (!block.intact()) {
            throw database.damaged();
        }
        return block;
    }

    /** Spreads the hash bits below the shard's over the slots. */
    private static int slot(Key key, int count) {
        return (int) ((Integer.toUnsignedLong(key.hashCode() * Key.SHARDS) * count) >>> Integer.SIZE);
    }

    private Contents all(SqlConnection sql) throws SQLException {
        return new Contents(slots(sql, Integer.MIN_VALUE, -1), slots(sql, 0, Integer.MAX_VALUE));
    }

    private Contents holding(SqlConnection sql, Collection<Key> keys) throws SQLException {
        int count = shape(sql).blocks();
        var slots = new TreeSet<Integer>();
        keys.forEach(key -> slots.add(slot(key, count)));
        var blocks = new ArrayList<byte[]>();
        for (int slot : slots) {
            blocks.addAll(slots(sql, slot, slot));
        }
        return new Contents(slots(sql, Integer.MIN_VALUE, -1), blocks);
    }

    private List<byte[]> slots(SqlConnection sql, int first, int last) throws SQLException {
        String query = "SELECT data FROM blocks" + WHERE + " AND slot BETWEEN ? AND ? ORDER BY slot";
        return sql.query(query, row -> row.getBytes(1), space, number, first, last);
    }

    private Shape shape(SqlConnection sql) throws SQLException {
        List<Shape> stored = sql.query(
                "SELECT blocks, block_bytes, patches, patch_bytes FROM shards" + WHERE,
                row -> new Shape(row.getInt(1), row.getLong(2), row.getInt(3), row.getLong(4)),
                space,
                number);
        return stored.isEmpty() ? Shape.EMPTY : stored.get(0);
    }

    private void insert(SqlConnection sql, int slot, byte[] data) throws SQLException {
        sql.update("INSERT INTO blocks VALUES (?, ?, ?, ?)", space, number, slot, data);
    }
}
