package dev.deltagate.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.Ledger.Swap;
import dev.deltagate.core.ledger.Ledger.Write;
import dev.deltagate.core.ledger.LedgerContract;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedLedgerTest extends LedgerContract {
    private static final Key KEY = Key.of("a-key-to-find-in-the-file");

    @TempDir
    Path folder;

    /** Locked throughout, for the contract. */
    private EmbeddedLedger held;

    private EmbeddedLedger free;

    @BeforeEach
    void open() {
        held = new EmbeddedLedger(folder.resolve("held"));
        held.lock(feed, Duration.ZERO, notice -> {});
        held.lock(feed + "2", Duration.ZERO, notice -> {});
        free = new EmbeddedLedger(folder.resolve("odd ?mode=memory#%41"));
    }

    @AfterEach
    void close() {
        held.close();
        free.close();
    }

    @Override
    protected Ledger ledger() {
        return held;
    }

    private <T> T locked(Supplier<T> work) {
        try (var lock = free.lock(feed, Duration.ZERO, notice -> {})) {
            return work.get();
        }
    }

    private void put(Entry entry) {
        locked(() -> free.write(scope, List.of(new Write(KEY, entry)), () -> {}));
    }

    @Test
    void readingCreatesNothing() {
        assertThat(free.heads(scope, List.of(1))).containsValue(Head.NONE);
        assertThat(free.get(scope, List.of(KEY))).isEmpty();
        assertThat(free.documents().get(new Documents.Folder(feed, "runs"), "a"))
                .isEmpty();
        assertThat(free.file(feed).getParent()).doesNotExist();
    }

    @Test
    void aLeaseEndsWithTheLock() {
        var leased = new Head(5, 77, Long.MAX_VALUE, 5, List.of(KEY), 1, 0);
        locked(() -> {
            free.swap(scope, List.of(new Swap(1, 0, leased)));
            return assertThat(locked(() -> free.heads(scope, List.of(1)))).containsValue(leased);
        });
        assertThat(locked(() -> free.heads(scope, List.of(1)))).containsValue(leased.lapsed());
    }

    @Test
    void refusesToWriteWithoutTheLock() {
        assertThatThrownBy(() -> free.swap(scope, List.of())).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void patchesAndFoldsAgreeWithAMap() {
        var random = new Random(2);
        var keys = keys(200_000).stream().filter(key -> key.shard() == 3).toList();
        var model = new HashMap<Key, Entry>();
        for (int round = 0; round < 60; round++) {
            int among = round % 20 == 0 ? keys.size() : 30;
            var writes = keys.subList(0, among).stream()
                    .filter(key -> random.nextBoolean())
                    .map(key -> new Write(
                            key,
                            random.nextInt(4) == 0
                                    ? null
                                    : entry(random.nextInt()).tracking(new Bytes(new byte[200]))))
                    .toList();
            held.write(scope, writes, () -> {});
            writes.forEach(write -> model.compute(write.key(), (key, old) -> write.entry()));

            var scanned = new HashMap<Key, Entry>();
            held.scan(
                    scope,
                    3,
                    (key, entry) -> assertThat(scanned.put(key, entry)).isNull());
            assertThat(scanned).isEqualTo(model);
            for (Key key : keys.subList(20, 40)) {
                assertThat(held.get(scope, List.of(key)).get(key)).isEqualTo(model.get(key));
            }
        }
    }

    @Test
    void dropsExpiredEntriesAsItWrites() {
        put(entry(1).expiring(1));
        assertThat(free.get(scope, List.of(KEY))).isEmpty();
    }

    @Test
    void refusesALaterFormat() throws Exception {
        put(entry(1));
        try (var sql = new SqlConnection(free.file(feed))) {
            sql.script("PRAGMA user_version = 3");
        }
        assertThatThrownBy(() -> free.get(scope, List.of(KEY))).hasMessageContaining("format version 3");
    }

    @Test
    void refusesADamagedFile() throws IOException {
        put(entry(1));
        assertThat(free.get(scope, List.of(KEY))).isEqualTo(Map.of(KEY, entry(1)));
        free.close();
        String bytes = Files.readString(free.file(feed), StandardCharsets.ISO_8859_1);
        for (String damaged : List.of(bytes.replace("to-find", "to-fine"), bytes.substring(0, 20_000), "some text")) {
            Files.writeString(free.file(feed), damaged, StandardCharsets.ISO_8859_1);
            assertThatThrownBy(() -> free.get(scope, List.of(KEY))).hasMessageContaining("is damaged");
            free.close();
        }
    }
}
