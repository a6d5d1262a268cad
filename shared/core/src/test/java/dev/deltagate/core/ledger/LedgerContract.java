package dev.deltagate.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.ledger.Ledger.Swap;
import dev.deltagate.core.ledger.Ledger.Write;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link Ledger} does. Extend it and implement {@link #ledger()}. */
public abstract class LedgerContract extends DocumentsContract {
    private static final List<Integer> SHARDS =
            IntStream.range(0, Key.SHARDS).boxed().toList();

    protected final Keyspace scope = new Keyspace(feed, "default", 1);

    protected static Entry entry(int number) {
        return Entry.of(new Bytes(ByteBuffer.allocate(32).putInt(number).array()));
    }

    protected static List<Key> keys(int count) {
        return IntStream.range(0, count).mapToObj(i -> Key.of("k" + i)).toList();
    }

    private static Head head(long seq) {
        return new Head(seq, 0, 0, 0, List.of(), 0, 0);
    }

    private Head headOf(Keyspace of, int shard) {
        return ledger().heads(of, List.of(shard)).get(shard);
    }

    /** Writes to the ledger and to the model of it. */
    private void write(Map<Key, Entry> model, List<Write> writes) {
        assertThat(ledger().write(scope, writes, () -> {})).isEmpty();
        writes.forEach(write -> model.compute(write.key(), (key, old) -> write.entry()));
    }

    private Map<Key, Entry> scan(Keyspace of) {
        var found = new HashMap<Key, Entry>();
        Thread caller = Thread.currentThread();
        for (int shard : SHARDS) {
            ledger().scan(of, shard, (key, entry) -> {
                assertThat(Thread.currentThread()).isSameAs(caller);
                assertThat(key.shard()).isEqualTo(shard);
                assertThat(found.put(key, entry)).as("visited before").isNull();
            });
        }
        return found;
    }

    private void assertHolds(Map<Key, Entry> model, List<Key> keys) {
        assertThat(ledger().get(scope, keys)).isEqualTo(model);
        assertThat(scan(scope)).isEqualTo(model);
    }

    private void assertStoresAndDeletes(List<Key> keys) {
        var model = new HashMap<Key, Entry>();
        write(
                model,
                IntStream.range(0, keys.size())
                        .mapToObj(i -> new Write(keys.get(i), entry(i)))
                        .toList());
        assertHolds(model, keys);
        write(model, keys.stream().skip(1).map(key -> new Write(key, null)).toList());
        assertHolds(model, keys);
    }

    @Test
    void aScanOfPrefixesFindsEachOfTheirKeysOnce() {
        var model = new HashMap<Key, Entry>();
        List<Write> writes = Stream.of("AMS/", "AMS2/", "É/", "BER/")
                .flatMap(site -> Stream.of("1", "2", "3", "x".repeat(1_500)).map(sku -> Key.of(site + sku)))
                .map(key -> new Write(key, entry(1)))
                .toList();
        write(model, writes);

        var found = new ArrayList<Key>();
        SHARDS.forEach(shard -> ledger().scan(scope, shard, List.of("AMS/", "É/"), (key, entry) -> found.add(key)));

        assertThat(found)
                .doesNotHaveDuplicates()
                .contains(writes.subList(0, 4).stream().map(Write::key).toArray(Key[]::new));
        assertThat(found)
                .containsAll(writes.subList(8, 12).stream().map(Write::key).toList());
    }

    @Test
    void startsEmpty() {
        var heads = ledger().heads(scope, SHARDS);
        assertThat(heads).containsOnlyKeys(SHARDS);
        assertThat(heads.values()).containsOnly(Head.NONE);
        assertHolds(Map.of(), keys(3));
    }

    @Test
    void acceptsEmptyRequests() {
        assertThat(ledger().heads(scope, List.of())).isEmpty();
        assertThat(ledger().swap(scope, List.of())).isEmpty();
        assertThat(ledger().get(scope, List.of())).isEmpty();
        assertThat(ledger().write(scope, List.of(), () -> {})).isEmpty();
    }

    @Test
    void storesEveryPartOfAHead() {
        var doubt = List.of(Key.of("a"), Key.of("é".repeat(Limits.KEY_BYTES / 2)));
        var head =
                new Head(1L << 52, Long.MIN_VALUE, Instant.now().toEpochMilli() + 60_000, 9, doubt, 12, Long.MAX_VALUE);
        assertThat(ledger().swap(scope, List.of(new Swap(63, 0, head)))).containsExactly(63);
        assertThat(headOf(scope, 63)).isEqualTo(head);
        assertThat(scan(scope)).as("a head is no entry").isEmpty();
    }

    @Test
    void swapsEachHeadOnItsOwnCondition() {
        var first = SHARDS.stream()
                .skip(2)
                .map(shard -> new Swap(shard, 0, head(10)))
                .toList();
        assertThat(ledger().swap(scope, first)).hasSize(62);
        var second = List.of(
                new Swap(0, 10, head(20)),
                new Swap(1, 0, head(20)),
                new Swap(2, 0, head(20)),
                new Swap(3, 9, head(20)),
                new Swap(4, 10, head(20)));
        assertThat(ledger().swap(scope, second)).containsExactlyInAnyOrder(1, 4);
        assertThat(ledger().heads(scope, List.of(0, 1, 2, 3, 4)))
                .isEqualTo(Map.of(0, Head.NONE, 1, head(20), 2, head(10), 3, head(10), 4, head(20)));
    }

    @Test
    void letsOneRacingSwapWin() {
        long seq = 0;
        for (int round = 0; round < 5; round++) {
            long expected = seq;
            var winners = race(i -> ledger().swap(scope, List.of(new Swap(7, expected, head(expected + 1 + i))))
                    .contains(7));
            assertThat(winners).hasSize(1);
            seq += 1 + winners.get(0);
            assertThat(headOf(scope, 7)).isEqualTo(head(seq));
        }
    }

    @Test
    void storesEveryPartOfAnEntry() {
        long later = Instant.now().getEpochSecond() + 3600;
        var entries = List.of(
                Entry.RESEND,
                Entry.of(new Bytes(new byte[16])),
                entry(1).expiring(later),
                entry(2).stamped(1L << 52).missing(3),
                new Entry(Bytes.EMPTY, 3, later, 5, 6, true, Bytes.EMPTY),
                entry(3).tracking(new Bytes(new byte[200_000])));
        var keys = keys(entries.size());
        var model = new HashMap<Key, Entry>();
        write(
                model,
                keys.stream()
                        .map(key -> new Write(key, entries.get(keys.indexOf(key))))
                        .toList());
        assertHolds(model, keys);

        write(model, keys.stream().map(key -> new Write(key, entry(9))).toList());
        assertHolds(model, keys);
    }

    @Test
    void keepsOddKeysApart() {
        assertStoresAndDeletes(Stream.of(
                        "a",
                        "A",
                        "a ",
                        " a",
                        "a\u0000",
                        "a\u0000b",
                        "\u0000",
                        "\u0001",
                        "42",
                        "042",
                        "42.0",
                        "\u00e9",
                        "e\u0301",
                        "😀",
                        "\uffff",
                        "#",
                        "#head",
                        "head",
                        "!",
                        "~",
                        "'; --",
                        "%",
                        "\\",
                        "a/b",
                        "\r\n")
                .map(Key::of)
                .toList());
    }

    @Test
    void keepsLongKeysApart() {
        var keys = new ArrayList<Key>();
        for (int bytes : new int[] {255, 1022, 1023, 1024, 1025, 2049, Limits.KEY_BYTES}) {
            keys.add(Key.of("x".repeat(bytes)));
            keys.add(Key.of("x".repeat(bytes - 1) + "y"));
            keys.add(Key.of("€".repeat(bytes / 3)));
        }
        assertStoresAndDeletes(keys.stream().distinct().toList());
    }

    @Test
    void takesBigBatches() {
        assertStoresAndDeletes(keys(3_000));
    }

    @Test
    void scansAShardOfSeveralMegabytes() {
        var keys =
                keys(5_000).stream().filter(key -> key.shard() == 5).limit(40).toList();
        var model = new HashMap<Key, Entry>();
        var wide = entry(1).tracking(new Bytes(new byte[60_000]));
        write(model, keys.stream().map(key -> new Write(key, wide)).toList());
        assertHolds(model, keys);
    }

    @Test
    void followsAMixOfPutsAndDeletes() {
        var random = new Random(1);
        var keys = keys(400);
        var model = new HashMap<Key, Entry>();
        for (int oneIn : new int[] {2, 50, 50, 10, 100, 3, 50}) {
            var writes = keys.stream()
                    .filter(key -> random.nextInt(oneIn) == 0)
                    .map(key -> new Write(key, random.nextInt(3) == 0 ? null : entry(random.nextInt())));
            write(model, writes.toList());
            assertHolds(model, keys);
        }
    }

    @Test
    void takesWritesFromManyThreads() {
        var keys = keys(400);
        race(i -> {
            var mine = keys.subList(i * 50, i * 50 + 50).stream().map(key -> new Write(key, entry(1)));
            return ledger().write(scope, mine.toList(), () -> {}).isEmpty();
        });
        assertThat(race(i -> scan(scope).size() == 400)).hasSize(8);
    }

    @Test
    void keepsScopesApart() {
        var key = Key.of("a");
        write(new HashMap<>(), List.of(new Write(key, entry(1))));
        ledger().swap(scope, List.of(new Swap(1, 0, head(5))));
        var others = List.of(
                new Keyspace(feed + "2", "default", 1),
                new Keyspace(feed, "Default", 1),
                new Keyspace(feed, "default", 11));
        for (Keyspace other : others) {
            assertThat(headOf(other, 1)).isEqualTo(Head.NONE);
            assertThat(ledger().get(other, List.of(key))).isEmpty();
            assertThat(scan(other)).isEmpty();
            ledger().write(other, List.of(new Write(key, null)), () -> {});
        }
        assertHolds(Map.of(key, entry(1)), List.of(key));
    }

    @Test
    void writesNothingOnceTheLeaseIsLost() {
        var lost = new IllegalStateException("lease lost");
        var writes = keys(60).stream().map(key -> new Write(key, entry(1))).toList();
        assertThatThrownBy(() -> ledger().write(scope, writes, () -> {
                    throw lost;
                }))
                .isSameAs(lost);
        assertHolds(Map.of(), keys(60));
    }
}
