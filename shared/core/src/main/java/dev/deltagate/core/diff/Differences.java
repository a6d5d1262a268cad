package dev.deltagate.core.diff;

import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.spool.BlockReader;
import dev.deltagate.core.spool.BlockWriter;
import dev.deltagate.core.spool.Spool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * The second run's changes, each paired with the old record. They are paired shard by shard and wait in the spool, so
 * memory follows a shard. For one thread.
 */
public final class Differences {
    private static final List<Verdict> OPS = List.of(Verdict.CHANGED, Verdict.NEW, Verdict.DELETED);

    private final View view;
    private final Spool spool;
    private final LongFunction<Row> oldRecords;
    private final LongFunction<Row> newRecords;
    private final Map<Verdict, Long> counts = new EnumMap<>(Verdict.class);
    private final Map<String, Long> byColumn = new LinkedHashMap<>();

    /** The addresses of a key's records. Where there is only one, both are its address. */
    private record Pair(Key key, long before, long after, List<String> columns) {
        static final Comparator<Pair> IN_FILE_ORDER = Comparator.comparingLong(Pair::after);

        static Pair read(Decoder in) {
            return new Pair(
                    new Key(in.sized()),
                    in.number(),
                    in.number(),
                    IntStream.range(0, in.count()).mapToObj(index -> in.text()).toList());
        }

        void write(Encoder out) {
            out.sized(key.utf8()).number(before).number(after).number(columns.size());
            columns.forEach(out::text);
        }
    }

    Differences(View view, Spool spool, SpooledChanges old, SpooledChanges changes, ChangedColumns columns) {
        this.view = view;
        this.spool = spool;
        this.oldRecords = old.records();
        this.newRecords = changes.records();
        for (int shard : Key.ALL_SHARDS) {
            var addresses = new HashMap<Key, Long>();
            old.scan(shard, record -> addresses.put(record.key(), record.address()));
            var pairs = new EnumMap<Verdict, List<Pair>>(Verdict.class);
            changes.scan(shard, change -> {
                Pair pair = pair(change, addresses.getOrDefault(change.key(), change.address()), columns);
                if (change.op() != Verdict.CHANGED || !pair.columns().isEmpty()) {
                    pairs.computeIfAbsent(change.op(), op -> new ArrayList<>()).add(pair);
                }
            });
            pairs.forEach((op, some) -> store(op, shard, some));
        }
    }

    /** The kinds of difference, in the order in which they are best read. */
    public static List<Verdict> ops() {
        return OPS;
    }

    public long count(Verdict op) {
        return counts.getOrDefault(op, 0L);
    }

    /** How many records each column changed in, most first. */
    public List<Map.Entry<String, Long>> byColumn() {
        return byColumn.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .toList();
    }

    /** Visits the first differences of one kind, in the order of the new file, or for deletes of the old one. */
    public void forEach(Verdict op, long limit, Consumer<Difference> visitor) {
        var fronts = new TreeMap<Pair, BlockReader>(Pair.IN_FILE_ORDER);
        Consumer<BlockReader> advance = reader -> {
            if (reader.hasNext()) {
                fronts.put(Pair.read(reader.next()), reader);
            }
        };
        Key.ALL_SHARDS.forEach(shard -> advance.accept(new BlockReader(spool, stream(op, shard))));
        for (long shown = 0; shown < limit && !fronts.isEmpty(); shown++) {
            var first = fronts.pollFirstEntry();
            advance.accept(first.getValue());
            Pair pair = first.getKey();
            Row before = op == Verdict.NEW ? null : oldRecords.apply(pair.before());
            Row after = op == Verdict.DELETED ? null : newRecords.apply(pair.after());
            visitor.accept(new Difference(op, Keys.named(view, pair.key()), before, after, pair.columns()));
        }
    }

    private Pair pair(SpooledChanges.Indexed change, long before, ChangedColumns columns) {
        long after = change.op() == Verdict.DELETED ? before : change.address();
        return new Pair(
                change.key(),
                before,
                after,
                change.op() == Verdict.CHANGED
                        ? columns.between(change.key(), oldRecords.apply(before), newRecords.apply(after))
                        : List.of());
    }

    private void store(Verdict op, int shard, List<Pair> pairs) {
        counts.merge(op, (long) pairs.size(), Long::sum);
        pairs.sort(Pair.IN_FILE_ORDER);
        var out = new BlockWriter(spool, stream(op, shard));
        for (Pair pair : pairs) {
            out.add(pair::write);
            pair.columns().forEach(column -> byColumn.merge(column, 1L, Long::sum));
        }
        out.finish();
    }

    private static String stream(Verdict op, int shard) {
        return "pairs/" + op + "/" + shard;
    }
}
