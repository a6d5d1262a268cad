package dev.deltagate.core.internal.split;

import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.spool.BlockReader;
import dev.deltagate.core.spool.BlockWriter;
import dev.deltagate.core.spool.Spool;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the duplicates within one run, with only a shard's identities in memory. Rows wait in the spool in order. Each
 * shard then answers for its own rows, in that same order, so a replay finds each row's answer next in line.
 */
final class RunDedupe {
    private final Spool spool;
    private final String folder;
    private final long maxRecords;
    private final BlockWriter rows;
    private final BlockWriter[] shards = new BlockWriter[Key.SHARDS];
    private final Encoder scratch = new Encoder();

    RunDedupe(Spool spool, String folder, long maxRecords) {
        this.spool = spool;
        this.folder = folder + "dedupe/";
        this.maxRecords = maxRecords;
        rows = new BlockWriter(spool, this.folder + "rows");
        Arrays.setAll(shards, shard -> new BlockWriter(spool, this.folder + shard));
    }

    /** The ordinal counts the run's rows before this one. */
    void add(long ordinal, byte[] identity, Encoder key, Encoder spooled, Position position) {
        Encoder out = rows.out().sized(identity).sized(key.array(), 0, key.size());
        position.write(out.sized(spooled.array(), 0, spooled.size()));
        rows.end();

        BlockWriter shard = shards[shardOf(identity)];
        // Starting over after max-records is the same as making each stretch's number part of the identity.
        scratch.resize(0).raw(identity).number(ordinal / maxRecords);
        shard.out().sized(scratch.array(), 0, scratch.size());
        position.write(scratch.resize(0));
        shard.out().sized(scratch.array(), 0, scratch.size());
        shard.end();
    }

    /** Visits the rows in order, with each one's key put into {@code key}. */
    void replay(Encoder key, Visitor visitor) {
        var answers = new BlockReader[Key.SHARDS];
        Arrays.setAll(answers, this::answer);
        rows.finish();
        for (var waiting = new BlockReader(spool, folder + "rows"); waiting.hasNext(); ) {
            Decoder in = waiting.next();
            byte[] identity = in.sized();
            copy(in, key);
            copy(in, scratch);
            BlockReader answer = answers[shardOf(identity)];
            boolean repeats = answer.hasNext() && answer.next().tag() != 0;
            visitor.visit(identity, scratch, Position.read(in), repeats ? Position.read(answer.next()) : null);
        }
        spool.drop(folder + "rows");
        for (int shard = 0; shard < Key.SHARDS; shard++) {
            spool.drop(folder + shard);
            spool.drop(folder + shard + ".answers");
        }
    }

    private BlockReader answer(int shard) {
        var answers = new BlockWriter(spool, folder + shard + ".answers");
        var firsts = new KeyTable(shards[shard].records());
        for (String stream : shards[shard].finish()) {
            for (var reader = new BlockReader(spool, stream); reader.hasNext(); answers.end()) {
                int slot = firsts.addIfAbsent(reader.next());
                if (slot < 0) {
                    answers.out().tag(0);
                } else {
                    Position.read(firsts.value(slot)).write(answers.out().tag(1));
                }
            }
        }
        answers.finish();
        return new BlockReader(spool, folder + shard + ".answers");
    }

    private static void copy(Decoder in, Encoder to) {
        int length = in.count();
        to.resize(0).raw(in.array(), in.skip(length), length);
    }

    private static int shardOf(byte[] identity) {
        return identity[0] & (Key.SHARDS - 1);
    }

    /** Takes each row, and the position of the first occurrence if it is a duplicate. */
    @FunctionalInterface
    interface Visitor {
        void visit(byte[] identity, Encoder spooled, Position position, @Nullable Position first);
    }
}
