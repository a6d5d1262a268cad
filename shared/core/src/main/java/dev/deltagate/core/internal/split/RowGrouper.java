package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.spool.BlockReader;
import dev.deltagate.core.spool.BlockWriter;
import dev.deltagate.core.spool.Spool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes one record of the rows that share a key, wherever in the run they stand. Rows wait in the spool by shard, so only
 * one shard's are in memory at a time.
 */
final class RowGrouper {
    private static final String TOO_LARGE =
            "its record is larger than the limit of " + (Limits.RECORD_BYTES >> 20) + " MiB";

    private final Spool spool;
    private final BlockWriter[] shards = new BlockWriter[Key.SHARDS];
    private final GroupAssembler assembler;

    RowGrouper(Spool spool, String folder, GroupAssembler assembler) {
        this.spool = spool;
        this.assembler = assembler;
        Arrays.setAll(shards, shard -> new BlockWriter(spool, folder + "group/" + shard));
    }

    /** Takes a row as it is spooled, or null for one that was rejected, which takes its whole record with it. */
    void add(Encoder key, @Nullable Encoder spooled, Position position) {
        BlockWriter shard = shards[Key.shardOf(KeyTable.hash(key.array(), 0, key.size()))];
        position.write(shard.out().sized(key.array(), 0, key.size()));
        if (spooled == null) {
            shard.out().number(0);
        } else {
            shard.out().raw(spooled.array(), 0, spooled.size());
        }
        shard.end();
    }

    void replay(IntFunction<Columns> headers, Visitor visitor) {
        for (BlockWriter shard : shards) {
            for (String stream : shard.finish()) {
                collect(stream, visitor).forEach((key, group) -> finish(key, group, headers, visitor));
                spool.drop(stream);
            }
        }
    }

    /** Rows of a record that is known to be rejected go at once, so that one huge record cannot fill the memory. */
    private Map<Key, Gathered> collect(String stream, Visitor visitor) {
        var groups = new LinkedHashMap<Key, Gathered>();
        for (var reader = new BlockReader(spool, stream); reader.hasNext(); ) {
            Decoder in = reader.next();
            var key = new Key(in.sized());
            var row = new Member(Position.read(in), in.bytes());
            Gathered group = groups.computeIfAbsent(key, first -> new Gathered());
            group.bytes += row.spooled().array().length;
            if (row.spooled().isEmpty()) {
                group.fault = "line " + row.position().line() + " of its record is rejected";
            } else {
                group.rows.add(row);
                group.fault = group.bytes > Limits.RECORD_BYTES ? TOO_LARGE : group.fault;
            }
            rejectIfFaulty(key, group, visitor);
        }
        return groups;
    }

    private void finish(Key key, Gathered group, IntFunction<Columns> headers, Visitor visitor) {
        if (group.rows.isEmpty()) {
            return;
        }
        group.fault = assembler.assemble(group.rows, headers);
        if (group.fault == null && assembler.size() > Limits.RECORD_BYTES) {
            group.fault = TOO_LARGE;
        }
        if (group.fault == null) {
            visitor.record(key, assembler.record(), group.rows);
        }
        rejectIfFaulty(key, group, visitor);
    }

    private static void rejectIfFaulty(Key key, Gathered group, Visitor visitor) {
        String fault = group.fault;
        if (fault != null) {
            group.rows.forEach(row -> visitor.rejected(key, row, fault));
            group.rows.clear();
        }
    }

    /** One row of a record. */
    record Member(Position position, Bytes spooled) {}

    /** Hears of each record, in a shard in the order of their first rows. */
    interface Visitor {
        void record(Key key, Row record, List<Member> rows);

        void rejected(Key key, Member row, String reason);
    }

    private static final class Gathered {
        private final List<Member> rows = new ArrayList<>(4);
        private long bytes;
        private @Nullable String fault;
    }
}
