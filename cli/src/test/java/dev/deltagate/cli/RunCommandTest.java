package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunCommandTest extends Workspace {
    private String feed;
    private String day1;
    private String day2;

    @BeforeEach
    void writeFiles() {
        feed = file("items.yaml", SNAPSHOT);
        day1 = file("day1.csv", "sku,qty\nA,1\nB,2\nC,3\n");
        day2 = file("day2.csv", "sku,qty\nA,1\nB,9\nD,4\n");
    }

    private Result sample(String day) {
        Path samples = ROOT.resolve("events/products");
        return cli(
                "run",
                samples.resolve("products.yaml").toString(),
                samples.resolve(day).toString(),
                "--state",
                path("state"));
    }

    @Test
    void theSamplesGiveEverythingAndThenTheDelta() {
        Result first = sample("day1.csv");
        assertThat(first.sent()).hasSize(6);
        assertThat(first.err()).contains("created a new ledger in " + path("state"));

        Result second = sample("day2.csv");
        assertThat(second.sent()).containsExactly("changed P100", "deleted P105", "new P106");
        assertThat(second.err()).contains("changes by column: price 1").doesNotContain("new ledger", "\r");
        assertThat(sample("day2.csv").sent()).isEmpty();
    }

    @Test
    void aDryRunCreatesNothingAndShowsSamples() {
        Result first = cli("run", feed, day1, "--dry-run", "--out", path("out"));
        assertThat(first.sent()).hasSize(3);
        assertThat(folder.resolve(".deltagate")).doesNotExist();
        assertThat(folder.resolve("out")).doesNotExist();

        assertThat(cli("run", feed, day1, "--baseline").sent()).isEmpty();
        assertThat(cli("run", feed, day2, "--dry-run").err()).contains("dry run", "changed B", "deleted C", "new D");
        assertThat(cli("run", feed, day2).sent()).containsExactly("changed B", "deleted C", "new D");
    }

    @Test
    void aHeldRunWaitsForForce() {
        cli("run", feed, day1).expect(0);
        String empty = file("empty.csv", "sku,qty\n");
        Result held = cli("run", feed, empty).expect(Exit.HELD);
        assertThat(held.out()).isEmpty();
        assertThat(held.err()).contains("the snapshot is empty", "--force", "--baseline");
        assertThat(cli("run", feed, empty, "--dry-run").expect(0).err()).contains("would be held");
        assertThat(cli("run", feed, empty, "--force").sent()).containsExactly("deleted A", "deleted B", "deleted C");
    }

    @Test
    void takesPartsStandardInputAndFlags() {
        String[] args = {
            "run", "bare", day1, "-", "--key", "sku", "--snapshot", "--ignore", "qty", "--state", path("state")
        };
        assertThat(piping("sku,qty\nE,5\n", args).sent()).containsExactly("new A", "new B", "new C", "new E");
        assertThat(piping("sku,qty\nE,6\nF,7\n", args).sent()).containsExactly("new F");
    }

    @Test
    void aBareFeedThatForgetsItsKeyIsRefused() {
        cli("run", "bare", day1, "--key", "sku", "--snapshot", "--state", path("state"))
                .expect(0);
        cli("run", "bare", day1, "--state", path("state")).refused(2, "last ran with --key sku --snapshot");
        assertThat(cli("explain", "bare", "A", "--state", path("state"))
                        .expect(0)
                        .out())
                .contains("stored");
    }

    @Test
    void flagsSayHowToReadAFile() throws IOException {
        assertThat(piping("{\"sku\":\"J\"}\n", "run", feed, "-", "--format", "jsonl", "--dry-run")
                        .sent())
                .containsExactly("new J");
        Files.writeString(Path.of(day1), "sku\né\n", StandardCharsets.ISO_8859_1);
        assertThat(cli("run", feed, day1, "--encoding", "windows-1252").sent()).containsExactly("new é");
    }

    @Test
    void readsAFeedFileAsWindowsSavesIt() throws IOException {
        for (var charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            Files.writeString(Path.of(feed), "\ufeffkey: [sku]\r\n", charset);
            assertThat(cli("run", feed, day1, "--dry-run").sent()).hasSize(3);
        }
    }

    @Test
    void writesTheReportDuplicatesAndRejects() throws IOException {
        file("rejects", "{\"from\":\"yesterday\"}\n");
        String input = file("in.csv", "sku,qty\nA,1\nA,1\n,2\n");
        cli(
                        "run",
                        feed,
                        input,
                        "--report",
                        path("report"),
                        "--duplicates",
                        path("duplicates"),
                        "--rejects",
                        path("rejects"))
                .expect(0);
        assertThat(Report.fromJson(read("report")).total(Verdict.NEW)).isEqualTo(1);
        assertThat(read("duplicates")).hasLineCount(1).contains("\"verdict\":\"duplicate\"");
        assertThat(read("rejects")).hasLineCount(1).contains("\"line\":4");

        cli("run", feed, path("gone.csv"), "--report", path("report")).refused(2, "gone.csv", "no such file");
        assertThat(Report.fromJson(read("report")).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void outAppendsAfterDroppingATornLine() throws IOException {
        cli("run", feed, day1, "--out", path("out")).expect(0);
        file("out", read("out") + "{\"version\":1,\"id\":\"" + "x".repeat(20_000));
        assertThat(cli("run", feed, day2, "--out", path("out")).sent()).isEmpty();
        assertThat(Result.labels(read("out").lines().toList()))
                .containsExactly("changed B", "deleted C", "new A", "new B", "new C", "new D");
    }

    @Test
    void outLeavesSomebodyElsesLastLine() throws IOException {
        cli("run", feed, day1, "--out", file("notes", "one\ntwo")).refused(2, "something other than changes");
        assertThat(read("notes")).isEqualTo("one\ntwo");
    }

    @Test
    void outputsOverwriteNothing() throws IOException {
        String link =
                Files.createSymbolicLink(folder.resolve("link"), Path.of(day1)).toString();
        String dangling = Files.createSymbolicLink(folder.resolve("dangling"), Path.of("x"))
                .toString();
        cli("run", feed, day1, "--report", link).refused(2, "--report and the input");
        cli("run", feed, day1, "--rejects", feed).refused(2, "--rejects and the feed file");
        cli("run", feed, day1, "--out", path("x"), "--duplicates", path("./x")).refused(2, "--duplicates and --out");
        cli("run", feed, day1, "--out", path("x"), "--report", dangling).refused(2, "--report and --out");
        cli("run", feed, day1, "--out", path(".deltagate/items.db")).refused(2, "the ledger");
        cli("run", feed, day1, "--report", path("no/such/folder")).refused(2, "cannot write to");
        assertThat(cli("run", feed, day1, "--rejects", "/dev/null", "--duplicates", "/dev/null")
                        .sent())
                .hasSize(3);
    }

    @Test
    void badUsageGetsOneMessage() {
        cli("run", feed, day1, "--force", "--baseline").refused(2, "only one of");
        cli("run", feed, day1, "--out", path("x"), "--queue", "y").refused(2, "only one of");
        cli("run", feed, day1, "--state", path("x"), "--table", "y").refused(2, "only one of");
        cli("run", feed, day1, "--state", day2).refused(2, "day2.csv is not a folder");
        cli("run", feed, "-", "-").refused(2, "only once");
        cli("run", feed, folder.toString()).refused(2, "is a folder");
        cli("run", day1, day2).refused(2, "is not a feed file");
        cli("run", path("gone.yaml"), day1).refused(2, "gone.yaml", "no such file");
        cli("run", file("typo.yaml", "kye: [sku]"), day1).refused(2, "kye");
        cli("run", feed, day1, "--key", "id").refused(2, "id", "sku, qty");
        assertThat(cli("run", feed, day1, "--dryrun").expect(2).err()).contains("--dry-run");
        assertThat(cli("run", feed).expect(2).err()).contains("FILE", "deltagate run --help");
    }

    @Test
    void dataCannotControlTheTerminal() {
        String input = file("in.csv", "sku,qty\n\"\u001b[2J\n\u009b\u202e\",1\n");
        assertThat(cli("run", feed, input, "--dry-run").err()).contains("new \\u001b[2J\\u000a\\u009b\\u202e");
    }

    @Test
    void aCountProvesAnExportWholeAMigrationSendsLittleAndARunCanBeRepeated() {
        String feed = file("stock.yaml", SNAPSHOT);
        cli("run", feed, file("1.csv", rows(100, n -> "P" + n + ",1")), "--baseline")
                .expect(0);
        String shorter = file("2.csv", rows(95, n -> "P" + n + ",1"));

        assertThat(cli("run", feed, shorter).expect(Exit.HELD).err()).contains("stops early");
        cli("run", feed, shorter, "--expect-rows", "96").refused(Exit.BAD_INPUT, "95 records", "96");
        file("stock.yaml", SNAPSHOT + "hash: md5\n");
        assertThat(cli("run", feed, shorter, "--expect-rows", "95", "--migrate").sent())
                .hasSize(5);
        assertThat(cli("resend", feed, "--run", "last").expect(0).err()).contains("marked 5 keys");
        assertThat(cli("run", feed, shorter).sent()).hasSize(5).allMatch(change -> change.startsWith("deleted"));
    }
}
