package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.core.admin.FeedCopy;
import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForgetAndCopyTest extends Workspace {
    private static final String ANN = "ann@secret.example";

    private final Emulators emulators = Emulators.get();
    private String table;
    private String feed;

    @BeforeEach
    void makeATable() {
        aws = emulators.environment();
        table = emulators.newTable();
        feed = file("items.yaml", SNAPSHOT);
    }

    private Result in(boolean onTable, String... args) {
        return cli(Stream.concat(Stream.of(args), onTable ? Stream.of("--table", table) : Stream.of())
                .toArray(String[]::new));
    }

    /** The messages of a run. */
    private List<String> run(boolean onTable, String rows, String... more) throws IOException {
        Files.deleteIfExists(folder.resolve("out"));
        var args = new ArrayList<>(List.of("run", feed, file("export.csv", "sku,qty\n" + rows), "--out", path("out")));
        args.addAll(List.of(more));
        in(onTable, args.toArray(String[]::new)).expect(0);
        return read("out").lines().toList();
    }

    /** All that is stored, with the lists of sent keys decoded. */
    private String stored(boolean onTable) throws IOException {
        var bytes = new StringBuilder();
        if (onTable) {
            emulators
                    .dynamo()
                    .scanPaginator(scan -> scan.tableName(table))
                    .items()
                    .forEach(item -> item.values()
                            .forEach(value -> bytes.append(
                                    value.b() == null ? value.s() : value.b().asString(ISO_8859_1))));
        } else {
            for (Path file : new EmbeddedLedger(folder.resolve(".deltagate")).files("items")) {
                bytes.append(Files.exists(file) ? Files.readString(file, ISO_8859_1) : "");
            }
        }
        String decoded = Pattern.compile("\"keys\":\"([\\w+/=]*)\"")
                .matcher(bytes)
                .results()
                .map(keys -> new String(Base64.getDecoder().decode(keys.group(1)), ISO_8859_1))
                .collect(Collectors.joining());
        return (bytes + decoded).toLowerCase(Locale.ROOT);
    }

    /** Leaves a key in doubt, as a run does that dies while it sends. */
    private static void doubt(Ledger ledger, int generation, String text, long seq) {
        Key key = Key.of(text);
        var space = new Keyspace("items", "default", generation);
        Head head = ledger.heads(space, List.of(key.shard())).get(key.shard());
        long next = Math.max(seq, head.seq() + 1);
        var lapsed = new Head(next, 1, 0, next, List.of(key), head.entries() + 1, Long.MAX_VALUE);
        assertThat(ledger.swap(space, List.of(new Ledger.Swap(key.shard(), head.seq(), lapsed))))
                .isNotEmpty();
    }

    private void withLedger(boolean onTable, Consumer<Ledger> work) {
        try (var embedded = new EmbeddedLedger(folder.resolve(".deltagate"));
                var lock = embedded.lock("items", Duration.ZERO, notice -> {});
                var clients = AwsClients.of(aws)) {
            work.accept(onTable ? new DynamoLedger(clients, table) : embedded);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void forgetsAKeyWhereverItIs(boolean onTable) throws IOException {
        run(onTable, "Ann@Secret.example,1\nbob,1\n");
        feed = file("items.yaml", SNAPSHOT + "normalize: {sku: [lowercase]}\n");
        run(onTable, ANN + ",2\nbob,1\n", "--force");
        withLedger(onTable, ledger -> {
            doubt(ledger, 1, ANN, 0);
            new RunStore(ledger.documents())
                    .save(Report.begun("items", "0", "apply", List.of(), System.currentTimeMillis())
                            .ended(Status.FAILED, "no user " + ANN + "."));
        });
        assertThat(stored(onTable)).contains(ANN);

        assertThat(in(onTable, "forget", feed, "ANN@secret.example").expect(0).err())
                .contains("erased 2 keys");
        assertThat(stored(onTable)).doesNotContain("secret").contains("bob");
        in(onTable, "resend", feed, "--run", "last").expect(0);
        assertThat(Result.labels(run(onTable, "bob,1\n"))).containsExactly("changed bob");
        assertThat(Result.labels(run(onTable, ANN + ",2\nbob,1\n"))).containsExactly("new " + ANN);
    }

    @Test
    void leavesNoBytesInALargeLedgerThatAnotherProcessHasOpen() throws IOException {
        String many = rows(120_000, i -> "customer-number-" + i + ",1");
        cli("run", feed, file("a.csv", many + ANN + ",1\n"), "--baseline").expect(0);
        assertThat(cli("run", feed, file("a.csv", many + ANN + ",2\n")).sent()).hasSize(1);
        try (var reader = new EmbeddedLedger(folder.resolve(".deltagate"))) {
            assertThat(new RunStore(reader.documents()).recent("items", 5)).hasSize(2);
            cli("forget", feed, ANN).expect(0);
            assertThat(stored(false).contains("secret")).isFalse();
        }
        assertThat(cli("run", feed, file("a.csv", many)).sent()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void forgetsAFeedAndNoOther(boolean onTable) throws IOException {
        in(onTable, "run", file("items2.yaml", SNAPSHOT), file("b.csv", "sku,qty\nbob,1\n"), "--baseline")
                .expect(0);
        run(onTable, ANN + ",1\n");
        withLedger(
                onTable,
                ledger -> ledger.documents()
                        .put(new Documents.Folder("items", "any/kind"), new Documents.Document("a", 1, "secret", 0)));

        in(onTable, "forget", feed, "--all").expect(0);
        assertThat(stored(onTable)).doesNotContain("secret", "items/");
        in(onTable, "forget", feed, "--all").refused(2, "there is nothing of feed items");
        assertThat(in(onTable, "explain", path("items2.yaml"), "bob").out()).contains("ledger: stored");
        assertThat(Result.labels(run(onTable, ANN + ",1\n"))).containsExactly("new " + ANN);
    }

    @Test
    void saysWhatIsWrong() throws IOException {
        cli("forget", feed).refused(2, "--all");
        cli("forget", feed, "A", "--all").refused(2, "--all");
        cli("forget", feed, "A").refused(2, "has no ledger");
        cli("copy", feed).refused(2, "--to-table");
        cli("copy", feed, "--to-table", table).refused(2, "has no ledger");
        run(false, "A,1\n");
        cli("forget", feed, " ").refused(2, "is not blank");
        assertThat(cli("forget", feed, "B").expect(0).err()).contains("had no entry");
        cli("copy", feed, "--to-table", "missing").refused(2, "does not exist");
    }

    @Test
    void copiesAllThatIsOwed() throws IOException {
        run(false, "A,1\nB,1\nC,1\nD,1\n");
        run(false, "A,1\nB,1\nC,1\nD,2\n");
        cli("resend", feed, "B").expect(0);
        long future = System.currentTimeMillis() + 86_400_000;
        var scopes = new Documents.Folder("items", "any/kind");
        var document = new Documents.Document("a", 3, "text", future / 1000);
        withLedger(false, ledger -> {
            doubt(ledger, 0, "X", future);
            ledger.documents().put(scopes, document);
        });

        cli("copy", feed, "--to-table", table).expect(0);
        withLedger(
                true, ledger -> assertThat(ledger.documents().get(scopes, "a")).contains(document));
        assertThat(in(true, "runs", feed).out()).isEqualTo(cli("runs", feed).out());
        in(true, "resend", feed, "--run", "last").expect(0);
        List<String> sent = run(true, "A,1\nB,1\nC,1\nD,2\n");
        assertThat(Result.labels(sent)).containsExactly("changed B", "changed D", "deleted X");
        assertThat(sent)
                .filteredOn(line -> line.contains("deleted"))
                .allMatch(line -> (Long) Json.readMap(line).get("sequence") > future);
        cli("copy", feed, "--to-table", table).refused(2, "is in that ledger already");
    }

    @Test
    void copiesAFeedWithoutAFileToAStack() throws IOException {
        String state = path("state");
        cli("run", "items", file("a.csv", "sku,qty\nA,1\n"), "--key", "sku", "--state", state)
                .expect(0);
        try (var stack = new DeployedStack()) {
            aws = stack.environment();
            cli("copy", "items", "--state", state, "--to-stack", DeployedStack.NAME)
                    .expect(0);
            assertThat(cli("explain", "items", "A", "--table", stack.outputs.get("Table"))
                            .expect(0)
                            .out())
                    .contains("key sku=A", "ledger: stored");
        }
    }

    @Test
    void aStoppedCopyBlocksRunsThereAndCanBeRepeated() throws IOException {
        feed = file("items.yaml", "key: [sku]\nttl: 30d\n");
        run(false, "A,1\nB,1\n");
        var steps = new AtomicInteger();
        withLedger(false, from -> {
            try (var clients = AwsClients.of(aws)) {
                var copy = new FeedCopy(
                        FeedFile.parse("items", "key: [sku]"),
                        (ManagedLedger) from,
                        new DynamoLedger(clients, table),
                        new SystemScheduler());
                assertThatThrownBy(() -> copy.run((phase, more, total) ->
                                assertThat(steps.incrementAndGet()).isLessThan(Key.SHARDS)))
                        .isInstanceOf(AssertionError.class);
            }
        });
        in(true, "run", feed, file("a.csv", "sku,qty\nC,1\n"), "--out", path("out"))
                .refused(1, "is being copied");

        run(false, "A,2\n");
        cli("forget", feed, "B").expect(0);
        cli("copy", feed, "--to-table", table).expect(0);
        assertThat(in(true, "explain", feed, "A").out())
                .contains("expires")
                .isEqualTo(cli("explain", feed, "A").out());
        assertThat(Result.labels(run(true, "A,2\nB,1\n"))).containsExactly("new B");
    }
}
