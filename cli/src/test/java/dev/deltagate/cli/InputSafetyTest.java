package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.io.SteadyFile;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real processes whose input fails, changes or stops. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InputSafetyTest extends Workspace {
    private String feed;
    private String export;

    @BeforeEach
    void runOnce() {
        feed = file("items.yaml", SNAPSHOT);
        export = file("export.csv", rows(100, i -> "K" + i + ",0"));
        cli("run", feed, export).expect(0);
    }

    private Process from(String command) throws IOException {
        return start(child("128m", "run", feed, "--from", command, "--report", "report.json"));
    }

    @Test
    void aCommandThatFailsSendsNothingAndIsNotQuoted() throws Exception {
        String cut = "{ head -n 97 export.csv; printf '\"K'; echo gone >&2; exit 3; } | cat # hunter2";
        Result failed = finish(from(cut)).expect(Exit.RETRY);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err() + read("report.json"))
                .contains("gone", "status 3")
                .doesNotContain("hunter2");
        cli("run", feed, "--from", "echo hunter2 )").refused(Exit.RETRY, "not valid bash");
        cli("run", feed, export, "--from", "true").refused(Exit.BAD_INPUT, "only one of");
        cli("run", feed).refused(Exit.BAD_INPUT, "--from");

        Result whole = finish(from("cat export.csv; { sleep 0.1; echo N,1; } & # hunter2"));
        assertThat(whole.sent()).containsExactly("new N");
        assertThat(whole.out() + read("report.json")).doesNotContain("hunter2");
    }

    @Test
    void aRunStoppedWhileItsCommandHangsLeavesAReportAndNoChild() throws Exception {
        Process run = from("head -n 50 export.csv; { echo started >&2; sleep 100; } | cat");
        assertThat(run.errorReader().readLine()).isEqualTo("started");
        List<ProcessHandle> children = run.descendants().toList();
        run.toHandle().destroy();

        // Standard error ends only once the children, which share it, are gone.
        assertThat(children).isNotEmpty();
        assertThat(run.errorReader().lines()).singleElement().asString().contains("stopped", "nothing was sent");
        assertThat(run.waitFor()).isEqualTo(128 + 15);
        Report report = Report.fromJson(read("report.json"));
        assertThat(report.status()).isEqualTo(Status.FAILED);
        assertThat(cli("runs", feed, report.run()).out()).contains("stopped by a signal");
    }

    @Test
    void aRunStoppedWhileSendingEndsWithItsBatch() throws Exception {
        int count = 110_000;
        String large = file("large.csv", rows(count, i -> "K" + i + ",0"));
        Process run = start(child("256m", "run", feed, large, "--report", "report.json"));
        int first = run.getInputStream().read();
        run.toHandle().destroy();
        Result stopped = finish(run).expect(128 + 15);

        long sent = ((char) first + stopped.out()).lines().count();
        assertThat(stopped.err()).contains("stopped by a signal", "applied " + sent + " of");
        Report report = Report.fromJson(read("report.json"));
        assertThat(cli("runs", feed, report.run()).out()).contains("applied " + sent + " of");
        // The signal may have ended the pipe's reader too, so what was written stays owed.
        assertThat(sent).isLessThan(count - 100);
        assertThat(cli("run", feed, large).expect(0).out().lines().count()).isEqualTo(count - 100);
    }

    @Test
    void aFileThatChangesWhileItIsReadFails() throws Exception {
        Path file = Path.of(export);
        for (IOConsumer<RandomAccessFile> change : List.<IOConsumer<RandomAccessFile>>of(
                open -> open.setLength(500), open -> open.setLength(900), open -> open.write('S'))) {
            try (InputStream in = SteadyFile.open(file);
                    var open = new RandomAccessFile(export, "rw")) {
                in.readNBytes(10);
                FileTime written = Files.getLastModifiedTime(file);
                // File times move in ticks.
                do {
                    change.accept(open);
                } while (Files.getLastModifiedTime(file).equals(written));
                assertThatThrownBy(in::readAllBytes).hasMessageContaining("changed while it was read");
            }
        }
    }

    @Test
    void aFileThatIsStillGrowingSendsNothingAsAPathOrAsStandardInput() throws Exception {
        File growing = new File(file("growing.csv", rows(100_000, i -> "K" + i + ",1")));
        for (String argument : List.of(growing.toString(), "-")) {
            Process run = start(
                    child("128m", "run", feed, argument).redirectInput(growing).redirectOutput(new File(path("out"))));
            while (!run.waitFor(2, TimeUnit.MILLISECONDS)) {
                Files.writeString(growing.toPath(), "K1,1\n", StandardOpenOption.APPEND);
            }
            finish(run).refused(Exit.RETRY, "changed while it was read");
            assertThat(read("out")).isEmpty();
        }
    }

    @Test
    void aSnapshotByFlagsStaysOneUntilToldOtherwise() {
        String state = path("state");
        String fewer = file("fewer.csv", rows(99, i -> "K" + (i + 1) + ",0"));
        cli("run", "bare", export, "--key", "sku", "--snapshot", "--state", state)
                .expect(0);
        cli("run", "bare", fewer, "--key", "sku", "--state", state).refused(Exit.BAD_INPUT, "--no-snapshot");
        assertThat(cli("run", "bare", fewer, "--key", "sku", "--no-snapshot", "--state", state)
                        .sent())
                .isEmpty();
        assertThat(cli("run", "bare", fewer, "--key", "sku", "--state", state).sent())
                .isEmpty();
        assertThat(cli("run", "bare", fewer, "--key", "sku", "--snapshot", "--state", state)
                        .sent())
                .containsExactly("deleted K0");
    }

    @Test
    void aFeedFileWithoutBoundsIsRefused() throws Exception {
        finish(start(child("128m", "validate", file("deep.yaml", "[".repeat(50_000)))))
                .refused(Exit.BAD_INPUT, "nested more than");
        cli("validate", file("dashes.yaml", "- ".repeat(50_000))).refused(Exit.BAD_INPUT, "nested more than");
        cli("validate", file("loop.yaml", "views: &a {<<: *a}")).refused(Exit.BAD_INPUT, "aliases");
        String bomb = IntStream.range(0, 24)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i + 1, i + 1, i, i))
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
        cli("validate", file("bomb.yaml", bomb)).refused(Exit.BAD_INPUT, "aliases");
    }
}
