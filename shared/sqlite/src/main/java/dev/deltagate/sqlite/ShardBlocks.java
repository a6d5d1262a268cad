package dev.deltagate.sqlite;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A shard's stored blocks, within one transaction. Blocks are in slots 0, 1 and so on, and patches in -1, -2 and so on.
 * The shard's row lists the seal (the checksum) of each, so one that is lost, stale or in another's place shows.
 */
final class ShardBlocks {
    private static final String WHERE = " WHERE scope = ? AND shard = ?";

    private final SqlConnection sql;
    private final String space;
    private final int number;

    private int blocks;
    private long blockBytes;
    private int patches;
    private long patchBytes;

    /** In the order of the slots. */
    private byte[] seals = {};

    ShardBlocks(SqlConnection sql, String space, int number) throws SQLException {
        this.sql = sql;
        this.space = space;
        this.number = number;
        SqlRow row = CheckedTable.SHARDS.find(sql, space, number).orElse(null);
        if (row != null) {
            blocks = (int) row.number(2);
            blockBytes = row.number(3);
            patches = (int) row.number(4);
            patchBytes = row.number(5);
            seals = sql.hasChecksums() ? row.bytes(6) : seals;
        }
    }

    int blockCount() {
        return blocks;
    }

    long blockBytes() {
        return blockBytes;
    }

    int patchCount() {
        return patches;
    }

    long patchBytes() {
        return patchBytes;
    }

    /** Newest first. */
    List<byte[]> patches() throws SQLException {
        return slots(-patches, 0);
    }

    /** From the first slot up to, and without, the second. */
    List<byte[]> slots(int from, int to) throws SQLException {
        if (from == to) {
            return new ArrayList<>();
        }
        String query = "SELECT data FROM blocks" + WHERE + " AND slot >= ? AND slot < ? ORDER BY slot";
        List<byte[]> found = sql.query(query, row -> row.getBytes(1), space, number, from, to);
        Database.requireIntact(found.size() == to - from
                && found.stream().allMatch(data -> data != null && data.length >= Integer.BYTES));
        if (sql.hasChecksums()) {
            byte[] expected =
                    Arrays.copyOfRange(seals, (patches + from) * Integer.BYTES, (patches + to) * Integer.BYTES);
            Database.requireIntact(Arrays.equals(sealsOf(found), expected));
        }
        return found;
    }

    void addPatch(byte[] patch) throws SQLException {
        patches++;
        patchBytes += patch.length;
        seals = ByteBuffer.allocate(Integer.BYTES + seals.length)
                .put(sealsOf(List.of(patch)))
                .put(seals)
                .array();
        insert(-patches, patch);
        save();
    }

    /** Drops the patches too. */
    void replace(List<byte[]> folded) throws SQLException {
        sql.update("DELETE FROM blocks" + WHERE, space, number);
        for (int slot = 0; slot < folded.size(); slot++) {
            insert(slot, folded.get(slot));
        }
        blocks = folded.size();
        blockBytes =
                folded.stream().mapToLong(block -> block.length - Integer.BYTES).sum();
        patches = 0;
        patchBytes = 0;
        seals = sealsOf(folded);
        save();
    }

    /** For a shard that was written before seals were listed. */
    void recordSeals() throws SQLException {
        List<byte[]> all = slots(-patches, blocks);
        long bytes = all.stream().mapToLong(block -> block.length).sum();
        Database.requireIntact(bytes == patchBytes + blockBytes + (long) blocks * Integer.BYTES);
        seals = sealsOf(all);
        save();
    }

    private static byte[] sealsOf(List<byte[]> blocks) {
        var seals = ByteBuffer.allocate(blocks.size() * Integer.BYTES);
        blocks.forEach(block -> seals.put(block, block.length - Integer.BYTES, Integer.BYTES));
        return seals.array();
    }

    private void insert(int slot, byte[] data) throws SQLException {
        sql.update("INSERT INTO blocks VALUES (?, ?, ?, ?)", space, number, slot, data);
    }

    private void save() throws SQLException {
        CheckedTable.SHARDS.put(sql, space, number, blocks, blockBytes, patches, patchBytes, seals);
    }
}
