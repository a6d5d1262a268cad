package dev.deltagate.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.internal.work.ShardCache;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CacheBoundTest {
    private static final long BUDGET = 64 << 10;
    private static final Keyspace SCOPE = new Keyspace("items", "default", 0);

    private final ShardCache cache = new ShardCache(BUDGET);
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] seqs = new long[Key.SHARDS];

    @Test
    void copiesStayWithinTheBudgetAndGiveItAllBack() {
        long most = 0;
        for (long now = 0; now < 20_000; now++) {
            int shard = random.nextInt(Key.SHARDS);
            if (random.nextBoolean()) {
                scan(shard, now);
            } else if (random.nextInt(10) > 0) {
                cache.advance(SCOPE, shard, seqs[shard], ++seqs[shard], writes());
            } else {
                seqs[shard]++;
            }
            assertThat(cache.bytes()).isBetween(0L, BUDGET);
            most = Math.max(most, cache.bytes());
        }
        assertThat(most).isGreaterThan(BUDGET * 9 / 10);

        cache.demand(
                new Keyspace("other", "default", 0),
                0,
                Head.NONE,
                1,
                Duration.ofHours(1).toMillis());
        assertThat(cache.bytes()).isZero();
    }

    /** The head understates the entries, as it does their size. */
    private void scan(int shard, long now) {
        var head = new Head(seqs[shard], 0, 0, 0, List.of(), 1, Long.MAX_VALUE);
        cache.demand(SCOPE, shard, head, 1, now);
        KeyTable copy = cache.newCopy(head);
        if (copy != null) {
            writes().forEach(write -> ShardCache.put(copy, write.key(), write.entry()));
            cache.keep(SCOPE, shard, head, copy);
        }
    }

    private List<Ledger.Write> writes() {
        return Stream.generate(() -> new Ledger.Write(
                        Key.of("k" + random.nextInt(100)), Entry.of(new Bytes(new byte[random.nextInt(200)]))))
                .limit(random.nextInt(12))
                .toList();
    }
}
