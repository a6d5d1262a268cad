package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.cli.command.Exit;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Webhook;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real processes that die, run out of disk or meet each other. An unread pipe stops a run in the middle of sending. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrashTest extends Workspace {
    private static final int ROWS = 1_500;
    private static final String SOURCE = rows(ROWS, i -> "K" + i + ",0");

    private String feed;
    private String export;

    @BeforeEach
    void writeFiles() {
        feed = file("items.yaml", SNAPSHOT);
        export = file("export.csv", SOURCE);
    }

    /** Returns all that the process had written. */
    private static String killAfter(int bytes, Process process) throws Exception {
        byte[] first = process.getInputStream().readNBytes(bytes);
        process.toHandle().destroyForcibly();
        return new String(first, UTF_8) + finish(process).expect(128 + 9).out();
    }

    /** Applies whole lines, as a consumer does. */
    private static void replay(String output, Map<String, Object> target) {
        output.substring(0, output.lastIndexOf('\n') + 1).lines().forEach(line -> {
            Map<?, ?> message = (Map<?, ?>) Json.read(Object.class, line);
            String key = (String) ((Map<?, ?>) message.get("key")).get("sku");
            target.compute(key, (same, old) -> message.get("record") instanceof Map<?, ?> row ? row.get("qty") : null);
        });
    }

    @Test
    void killedWhileSendingTwentyTimesWithTheSourceReverting() throws Exception {
        var source = SOURCE.lines().skip(1).collect(Collectors.toMap(row -> row.split(",")[0], row -> (Object) "0"));
        var target = new HashMap<String, Object>();
        replay(cli("run", feed, export).expect(0).out(), target);
        var random = new Random(4);
        for (int round = 1; round <= 20; round++) {
            int qty = round;
            // Some keys leave, as many arrive, and the rest change.
            String other = file("other.csv", rows(ROWS, i -> (i % 20 == qty % 20 ? "N" : "K") + i + "," + qty));
            replay(killAfter(1_000 + random.nextInt(250_000), start(child("128m", "run", feed, other))), target);
            assertThat(target).isNotEqualTo(source);

            replay(cli("run", feed, export, "--wait", "0").expect(0).out(), target);
            assertThat(target).isEqualTo(source);
        }
        assertThat(cli("run", feed, export).sent()).isEmpty();
    }

    @Test
    void killedWhileWritingToATargetTwentyTimesWithTheSourceReverting() throws Exception {
        var source =
                SOURCE.lines().skip(1).collect(Collectors.toMap(row -> row.split(",")[0], row -> row.split(",")[1]));
        var held = new ConcurrentHashMap<>(source);
        var records = new AtomicInteger();
        var fatal = new AtomicInteger(Integer.MAX_VALUE);
        var victim = new AtomicReference<Process>();
        try (var target = new Webhook(request -> {
            List<?> items = (List<?>) Json.read(Object.class, request.body());
            items.stream()
                    .map(item -> (Map<?, ?>) item)
                    .forEach(item -> held.compute((String) item.get("sku"), (sku, old) -> (String) item.get("qty")));
            if (records.addAndGet(items.size()) < fatal.get()) {
                return Webhook.status(200);
            }
            // The target has taken the request, and the run never hears so.
            victim.get().toHandle().destroyForcibly();
            victim.get().onExit().join();
            return Reply.LOST;
        })) {
            String request = "{method: POST, batch: 50, results: all-or-nothing}";
            file(
                    "items.yaml",
                    SNAPSHOT
                            + "target: {url: '%s', concurrency: 1, upsert: %s, delete: %2$s}"
                                    .formatted(target.url(), request));
            cli("run", feed, export, "--baseline").expect(0);
            var random = new Random(4);

            for (int round = 1; round <= 20; round++) {
                int qty = round;
                String other = file("other.csv", rows(ROWS, i -> (i % 20 == qty % 20 ? "N" : "K") + i + "," + qty));
                records.set(0);
                fatal.set(1 + random.nextInt(ROWS));
                victim.set(start(child("128m", "run", feed, other)));
                finish(victim.get()).expect(128 + 9);
                int sent = records.getAndSet(0);
                fatal.set(Integer.MAX_VALUE);
                assertThat(held).isNotEqualTo(source);

                cli("run", feed, export, "--wait", "0").expect(0);
                assertThat(held).isEqualTo(source);
                // What was sent must be undone. Beyond that, only the unfinished thousand is in doubt.
                assertThat(records.get()).isBetween(sent, (sent + 999) / 1_000 * 1_000);
            }
        }
    }

    @Test
    void aKilledRunLeavesNoTemporaryFile() throws Exception {
        // Far more than a run keeps in memory.
        String large = file("large.csv", rows(4_000, i -> "K" + i + "," + "x".repeat(10_000)));
        killAfter(1, start(child("256m", "run", feed, large)));
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void aRunKilledOnDynamoLeavesLeasesOfUnderAMinute() throws Exception {
        aws = Emulators.get().environment();
        String table = Emulators.get().newTable();
        killAfter(1, start(child("256m", "run", feed, export, "--table", table, "--out", "/dev/stdout")));
        long killed = System.currentTimeMillis();
        try (var clients = AwsClients.of(aws)) {
            var ledger = new DynamoLedger(clients, table);
            Feed items = FeedFile.parse("items", SNAPSHOT);
            var scope = new ViewStates(ledger.documents(), new SystemScheduler(), items)
                    .read(items.view("default"))
                    .stored(items);
            assertThat(ledger.heads(scope, Key.ALL_SHARDS).values())
                    .filteredOn(Head::leased)
                    .isNotEmpty()
                    .allMatch(head -> head.deadline() < killed + 60_000);
        }
    }

    @Test
    void aFullDiskStoresNothing() throws Exception {
        String one = file("one.csv", "sku,qty\nA,1\n");
        cli("run", feed, one, "--out", "/dev/full").refused(Exit.RETRY, "cannot write to /dev/full");
        finish(start(child("128m", "run", feed, one).redirectOutput(new File("/dev/full"))))
                .refused(Exit.RETRY, "cannot write to standard output");
        assertThat(cli("run", feed, one).sent()).singleElement().asString().endsWith(" A");
    }

    @Test
    void aClosedPipeStoresNothing() throws Exception {
        Process process = start(child("128m", "run", feed, export));
        process.getInputStream().readNBytes(100);
        process.getInputStream().close();
        assertThat(process.errorReader().lines())
                .singleElement()
                .asString()
                .contains("cannot write to standard output");
        assertThat(process.waitFor()).isEqualTo(Exit.RETRY);
        assertThat(cli("run", feed, export).sent()).hasSize(ROWS);
    }

    @Test
    void aPipeThatBreaksAfterAWholeViewLeavesThatViewOwedToo() throws Exception {
        String views = file("views.yaml", "{snapshot: true, views: {a: {key: sku}, b: {key: sku}}}");
        cli("run", views, file("before.csv", "sku,qty\ngone,1\n"), "--baseline").expect(0);
        Process process = start(child("128m", "run", views, export));
        try (var reader = process.inputReader()) {
            assertThat(reader.lines()
                            .filter(line -> line.contains("\"view\":\"b\""))
                            .findFirst())
                    .isPresent();
        }

        assertThat(process.errorReader().lines().toList()).anyMatch(line -> line.contains("1 deleted"));
        assertThat(process.waitFor()).isEqualTo(Exit.RETRY);
        assertThat(cli("run", views, export).sent()).hasSize(2 * (ROWS + 1)).contains("deleted gone");
    }

    @Test
    void aTornLineInRedirectedOutputSwallowsNoChange() throws Exception {
        var log = new File(file("log", "{\"version\":1,\"i"));
        finish(start(child("128m", "run", feed, export).redirectOutput(Redirect.appendTo(log))))
                .expect(0);
        assertThat(Result.labels(read("log").lines().skip(1).toList())).hasSize(ROWS);
    }

    @Test
    void aSecondRunWaitsAndReadersDoNot() throws Exception {
        Process first = start(child("128m", "run", feed, export));
        first.getInputStream().read();
        String holder = "feed items is in use by process " + first.pid();

        cli("run", feed, export, "--wait", "0").refused(Exit.RETRY, holder);
        assertThat(cli("explain", feed, "K1").expect(0).out()).contains("in-doubt");
        cli("runs", feed).expect(0);
        cli("run", feed, export, "--dry-run").expect(0);
        cli("run", file("another.yaml", SNAPSHOT), export, "--wait", "0").expect(0);

        Process second = start(child("128m", "run", feed, export, "--wait", "500"));
        assertThat(second.errorReader().readLine()).startsWith(holder + "; waiting");
        assertThat(finish(first).expect(0).out()).hasLineCount(ROWS);
        assertThat(finish(second).sent()).isEmpty();
    }

    private Result underASmallHeap(String name, String text) throws IOException, InterruptedException {
        return finish(start(child("128m", "run", feed, file(name, text))));
    }

    @Test
    void limitsAreRefusedUnderASmallHeap() throws Exception {
        underASmallHeap("long.csv", "sku,qty\nA,\"" + "x".repeat(60 << 20)).refused(Exit.BAD_INPUT, "long.csv");
        underASmallHeap("wide.csv", "sku" + ",c".repeat(2 << 20) + "\nA\n").refused(Exit.BAD_INPUT, "wide.csv");
        underASmallHeap("deep.json", "[{\"sku\":" + "[".repeat(1 << 20)).refused(Exit.BAD_INPUT, "deep.json");
    }

    @Test
    void runningOutOfMemoryGetsOneMessage() throws Exception {
        String large = file("large.csv", rows(3, i -> "K" + i + "," + "x".repeat(7 << 20)));
        finish(start(child("16m", "run", feed, large))).refused(Exit.RETRY, "out of memory", "DELTAGATE_OPTS=-Xmx");
    }
}
