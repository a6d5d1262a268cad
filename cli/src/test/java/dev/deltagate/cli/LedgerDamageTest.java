package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Flips one bit of a ledger at a time. The next run must say so, or send exactly what it would have sent. */
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LedgerDamageTest extends Workspace {
    private String feed;
    private String next;
    private Path ledger;
    private byte[] intact;
    private List<String> expected;

    @BeforeEach
    void runTwoDays() throws IOException {
        feed = file("items.yaml", SNAPSHOT);
        ledger = folder.resolve(".deltagate/items.db");
        cli("run", feed, file("1.csv", rows(200, i -> "K" + i + ",0"))).expect(0);
        cli("run", feed, file("2.csv", rows(200, i -> "K" + i + "," + (i % 9 == 0 ? 1 : 0))))
                .expect(0);
        next = file("3.csv", rows(200, i -> (i % 12 == 0 ? "N" : "K") + i + ",0"));
        intact = Files.readAllBytes(ledger);
        expected = cli("run", feed, next).sent();
    }

    private void restore(byte[] bytes) throws IOException {
        Files.deleteIfExists(Path.of(ledger + "-wal"));
        Files.deleteIfExists(Path.of(ledger + "-shm"));
        Files.write(ledger, bytes);
    }

    private void execute(String statements) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + ledger);
                var statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        }
    }

    @Test
    void aFlippedBitIsReportedOrHarmless() throws IOException {
        // Most of the file is unused space.
        int[] used = IntStream.range(0, intact.length)
                .filter(at -> at < 100 || intact[at] != 0)
                .toArray();
        var random = new Random(8);
        int flips = Integer.getInteger("deltagate.flips", 40);
        int reported = 0;
        for (int flip = 0; flip < flips; flip++) {
            byte[] damaged = intact.clone();
            int at = used[random.nextInt(used.length)];
            damaged[at] ^= (byte) (1 << random.nextInt(8));
            restore(damaged);
            Result result = cli("run", feed, next);
            if (result.status() == 0) {
                assertThat(result.sent()).as("byte %d", at).isEqualTo(expected);
            } else {
                assertThat(result.expect(Exit.BAD_INPUT).err())
                        .as("byte %d", at)
                        .contains("ledger");
                assertThat(Result.labels(result.out().lines().toList())).isSubsetOf(expected);
                reported++;
            }
        }
        System.out.println(flips + " flips: " + reported + " reported, the rest harmless");
        assertThat(reported).isPositive();
    }

    @Test
    void lostAndMisplacedRowsAreReported() throws Exception {
        for (String damage : List.of(
                "DELETE FROM heads WHERE shard = 7",
                "UPDATE heads SET seq = seq + 1",
                "DELETE FROM shards WHERE shard = 7",
                "UPDATE shards SET block_bytes = 1 << 40",
                "DELETE FROM blocks WHERE shard = 7",
                "UPDATE blocks SET data = (SELECT data FROM blocks WHERE shard = 8) WHERE shard = 7",
                "DELETE FROM documents WHERE kind = 'items/views'",
                "UPDATE documents SET expires = 1 WHERE kind = 'items/views'",
                "PRAGMA user_version = 0")) {
            restore(intact);
            execute(damage);
            cli("run", feed, next).refused(Exit.BAD_INPUT, "is damaged");
        }
    }

    @Test
    void aRealProcessReportsDamageToTheKeysOfHeads() throws Exception {
        // The table of heads has the second page, and its index the third.
        String bytes = new String(intact, StandardCharsets.ISO_8859_1);
        String index = bytes.substring(2 * 16_384, 3 * 16_384).replace("items/", "itemr/");
        restore((bytes.substring(0, 2 * 16_384) + index + bytes.substring(3 * 16_384))
                .getBytes(StandardCharsets.ISO_8859_1));
        finish(start(child("128m", "run", feed, next))).refused(Exit.BAD_INPUT, "is damaged");
    }

    @Test
    void aLedgerWithoutChecksumsIsReadAsItIsAndCheckedAtItsFirstWrite() throws Exception {
        String first = "DROP TABLE checksums; ALTER TABLE shards DROP COLUMN seals; PRAGMA user_version = 1;";
        restore(intact);
        execute(first);
        byte[] before = Files.readAllBytes(ledger);
        assertThat(cli("run", feed, next, "--dry-run").sent()).isEqualTo(expected);
        assertThat(ledger).hasBinaryContent(before);
        assertThat(cli("run", feed, next).sent()).isEqualTo(expected);
        assertThat(cli("run", feed, next).sent()).isEmpty();

        for (String damage : List.of("UPDATE heads SET seq = seq + 1", "DELETE FROM shards WHERE shard = 7")) {
            restore(intact);
            execute(first + damage);
            cli("run", feed, next).refused(Exit.BAD_INPUT, "is damaged");
        }
    }
}
