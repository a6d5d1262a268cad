package dev.deltagate.core.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.BlockReader;
import dev.deltagate.core.spool.BlockWriter;
import dev.deltagate.core.spool.RecordFetcher;
import dev.deltagate.core.spool.Spool;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A sink that keeps one run's changes in the spool: their records in the order of the file, and an index per shard. */
final class SpooledChanges implements Sink {
    private final Spool spool;
    private final String name;
    private final BlockWriter records;
    private final List<BlockWriter> index;
    private @Nullable Columns header;

    /** A change without its record, which lies at {@code address} unless it is a delete. */
    record Indexed(Key key, Verdict op, Bytes fingerprint, long address) {}

    SpooledChanges(Spool spool, String name) {
        this.spool = spool;
        this.name = name;
        this.records = new BlockWriter(spool, name + "/records");
        this.index = Key.ALL_SHARDS.stream()
                .map(shard -> new BlockWriter(spool, name + "/" + shard))
                .toList();
    }

    @Override
    public synchronized List<Answer> publish(List<Change> changes, Runnable beforeCall) {
        for (Change change : changes) {
            Key key = Key.ofParts(List.copyOf(change.key().values()));
            index.get(key.shard())
                    .add(out -> out.sized(key.utf8())
                            .text(change.op().name())
                            .sized(change.fingerprint().array())
                            .number(records.address()));
            Row record = change.record();
            if (record != null) {
                Columns usual = requireNonNullElse(header, record.columns());
                header = usual;
                records.add(out -> record.writeTo(out, usual));
            }
        }
        return Answer.allAccepted(changes);
    }

    /** Call it when the run has ended, and before reading. */
    void finish() {
        records.finish();
        index.forEach(BlockWriter::finish);
    }

    void scan(int shard, Consumer<Indexed> visitor) {
        for (var reader = new BlockReader(spool, name + "/" + shard); reader.hasNext(); ) {
            Decoder in = reader.next();
            visitor.accept(new Indexed(new Key(in.sized()), Verdict.valueOf(in.text()), in.bytes(), in.number()));
        }
    }

    /** Gives the record at an address. For one thread. */
    LongFunction<Row> records() {
        var fetcher = new RecordFetcher(spool, name + "/records");
        return address -> new Row().moveTo(fetcher.fetch(address), requireNonNull(header));
    }
}
