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
 * patch, and the patches are folded into the blocks once they weigh a sixteenth as much.
 */
record PackedShard(Database database, String space, int number) {
    private static final int BLOCK_BYTES = 24 << 10;
    private static final int FOLD_RATIO = 16;
    /** What fetching one more row weighs, in bytes. */
    private static final int PATCH_OVERHEAD = 2 << 10;

    /** Patches come newest first. */
    private record Contents(List<byte[]> patches, List<byte[]> blocks) {
        static final Contents EMPTY = new Contents(List.of(), List.of());
    }

    /** Decodes after the transaction, so that scans run side by side. */
    void scan(BiConsumer<Key, Entry> visitor) {
        visit(
                database.read(Contents.EMPTY, sql -> all(new ShardBlocks(sql, space, number))),
                (key, at) -> visitor.accept(key, at.entry()));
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
        var stored = new ShardBlocks(sql, space, number);
        long patchBytes = stored.patchBytes() + patch.length;
        if ((patchBytes + (stored.patchCount() + 1L) * PATCH_OVERHEAD) * FOLD_RATIO <= stored.blockBytes()) {
            stored.addPatch(patch);
        } else {
            Contents contents = all(stored);
            contents.patches().add(0, patch);
            stored.replace(fold(contents, stored.blockBytes() + patchBytes));
        }
    }

    /** Folds the patches in, however little they weigh. */
    void fold(SqlConnection sql) throws SQLException {
        var stored = new ShardBlocks(sql, space, number);
        stored.replace(fold(all(stored), stored.blockBytes() + stored.patchBytes()));
    }

    private List<byte[]> fold(Contents contents, long bytes) {
        int count = (int) (bytes / BLOCK_BYTES) + 1;
        var blocks = new Encoder[count];
        Arrays.setAll(blocks, slot -> new Encoder(count == 1 ? 256 : BLOCK_BYTES * 9 / 8));
        long now = System.currentTimeMillis();
        visit(contents, (key, at) -> {
            if (!at.entry().expiredAt(now)) {
                at.copyRecordTo(blocks[slot(key, count)]);
            }
        });
        return Arrays.stream(blocks).map(EntryBlock::seal).toList();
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

    private static Contents all(ShardBlocks stored) throws SQLException {
        return new Contents(stored.patches(), stored.slots(0, stored.blockCount()));
    }

    private Contents holding(SqlConnection sql, Collection<Key> keys) throws SQLException {
        var stored = new ShardBlocks(sql, space, number);
        if (stored.blockCount() == 0) {
            return Contents.EMPTY;
        }
        var slots = new TreeSet<Integer>();
        keys.forEach(key -> slots.add(slot(key, stored.blockCount())));
        var blocks = new ArrayList<byte[]>();
        for (int slot : slots) {
            blocks.addAll(stored.slots(slot, slot + 1));
        }
        return new Contents(stored.patches(), blocks);
    }
}
