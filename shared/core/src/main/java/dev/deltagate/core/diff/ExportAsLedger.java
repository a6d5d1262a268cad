package dev.deltagate.core.diff;

import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.scratch.BlankLedger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Shows the engine the old export as if it had been sent. It is for snapshots, which read a ledger only by scanning. */
final class ExportAsLedger extends BlankLedger {
    private final SpooledChanges export;

    ExportAsLedger(SpooledChanges export) {
        this.export = export;
    }

    /** The engine takes a shard without a head for empty. */
    @Override
    public Map<Integer, Head> heads(Keyspace space, Collection<Integer> shards) {
        var written = new Head(1, 0, 0, 0, List.of(), 0, Long.MAX_VALUE);
        return shards.stream().collect(Collectors.toMap(shard -> shard, shard -> written));
    }

    @Override
    public void scan(Keyspace space, int shard, BiConsumer<Key, Entry> visitor) {
        export.scan(shard, record -> visitor.accept(record.key(), Entry.of(record.fingerprint())));
    }

    /** With no limit on a batch's keys, the engine sends in the order of the file. It still limits a batch's bytes. */
    @Override
    public Tuning tuning() {
        return new Tuning(8, Integer.MAX_VALUE, 1 << 13, 2);
    }
}
