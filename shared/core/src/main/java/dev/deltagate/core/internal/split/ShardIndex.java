package dev.deltagate.core.internal.split;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.spool.BlockReader;
import dev.deltagate.core.spool.BlockWriter;
import dev.deltagate.core.spool.RecordFetcher;
import dev.deltagate.core.spool.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One shard's rows in the spool. Keys and fingerprints are one stream and the rows another, so that a plan reads only
 * the few rows that it must send.
 */
public final class ShardIndex {
    private static final int GROUP_SHIFT = 40;

    private final Spool spool;
    private final View view;
    private final int shard;
    private final List<SplitResult.Share> shares;
    private @Nullable RecordFetcher rows;
    private int rowsGroup;

    public ShardIndex(Spool spool, Parts parts, View view, int shard) {
        this.spool = spool;
        this.view = view;
        this.shard = shard;
        this.shares = parts.shares(view);
    }

    /** Visits each record in the order read: the key, then a {@link Line}, each after its length. Read all of it. */
    public void forEach(Consumer<Decoder> visitor) {
        for (int group = 0; group < shares.size(); group++) {
            if (shares.get(group).indexed().get(shard) > 0) {
                for (var reader = new BlockReader(spool, stream(view, group, shard, "index")); reader.hasNext(); ) {
                    visitor.accept(reader.next());
                }
            }
        }
    }

    /** Fetches a row. Rising addresses are quickest. */
    public Bytes row(Line line) {
        int group = (int) (line.address() >>> GROUP_SHIFT);
        if (rows == null || group != rowsGroup) {
            rows = new RecordFetcher(spool, stream(view, group, shard, "rows"));
            rowsGroup = group;
        }
        return new Bytes(rows.fetch(line.address() & ((1L << GROUP_SHIFT) - 1)));
    }

    private static String stream(View view, int group, int shard, String kind) {
        return view.name() + "/" + group + "/" + shard + "." + kind;
    }

    /**
     * What the index says of one row.
     *
     * @param fingerprint empty if the row was set aside, and only shows that its key is present. In a migration, the
     *     previous fingerprint follows it.
     * @param address rises with the position
     */
    public record Line(Bytes fingerprint, long address, Position position) {
        /** In place of an address, why the row is no record. Of two such rows with one key, the lower counts. */
        public static final long SET_ASIDE = 0;

        public static final long FILTERED = 1;
        public static final long LEFT_OUT = 2;

        public static Line read(Decoder in) {
            return new Line(in.bytes(), in.number(), Position.read(in));
        }

        /** Reads a whole record, passing over its key. */
        public static Line afterKey(Decoder in) {
            in.skip(in.count());
            in.count();
            return read(in);
        }

        public boolean onlyPresent() {
            return fingerprint.isEmpty();
        }
    }

    /** Writes all shards of one view for one group of parts. */
    static final class Writer {
        private final @Nullable Streams[] shards = new Streams[Key.SHARDS];
        private final Spool spool;
        private final View view;
        private final int group;

        Writer(Spool spool, View view, int group) {
            this.spool = spool;
            this.view = view;
            this.group = group;
        }

        void add(Encoder key, byte[] fingerprint, Encoder spooled, Position position) {
            Streams shard = streamsOf(key);
            write(shard.index, key, fingerprint, (long) group << GROUP_SHIFT | shard.rows.address(), position);
            shard.rows.out().raw(spooled.array(), 0, spooled.size());
            shard.rows.end();
        }

        /** Notes the key of a row that is no record, for one of {@link Line}'s reasons. */
        void addPresent(Encoder key, long reason, Position position) {
            write(streamsOf(key).index, key, Bytes.EMPTY.array(), reason, position);
        }

        /** Returns each shard's number of records. */
        List<Long> finish() {
            var counts = new ArrayList<Long>(Key.SHARDS);
            for (Streams shard : shards) {
                if (shard != null) {
                    shard.index.finish();
                    shard.rows.finish();
                }
                counts.add(shard == null ? 0 : shard.index.records());
            }
            return counts;
        }

        private static void write(BlockWriter index, Encoder key, byte[] fingerprint, long address, Position position) {
            Encoder out = index.out();
            // A line is under 128 bytes, so its length takes one.
            int start = out.sized(key.array(), 0, key.size()).tag(0).size();
            position.write(out.sized(fingerprint).number(address));
            out.array()[start - 1] = (byte) (out.size() - start);
            index.end();
        }

        /** Made on first use, since a small page touches few shards. */
        private Streams streamsOf(Encoder key) {
            int shard = Key.shardOf(KeyTable.hash(key.array(), 0, key.size()));
            Streams streams = shards[shard];
            if (streams == null) {
                streams = new Streams(
                        new BlockWriter(spool, stream(view, group, shard, "index")),
                        new BlockWriter(spool, stream(view, group, shard, "rows")));
                shards[shard] = streams;
            }
            return streams;
        }

        private record Streams(BlockWriter index, BlockWriter rows) {}
    }
}
