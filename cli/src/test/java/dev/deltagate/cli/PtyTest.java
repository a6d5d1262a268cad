package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.impl.jni.JniNativePty;
import org.jline.terminal.impl.jni.JniTerminalProvider;
import org.jline.terminal.spi.Pty;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a user sees on a terminal. The real launcher runs these classes, with a pty for its output. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PtyTest extends Workspace {
    private static final int COLUMNS = 60;
    private static final String END = "[end]";

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private Pty pty;

    @BeforeEach
    void installTheLauncherAndOpenAPty() throws IOException {
        Files.copy(ROOT.resolve("deltagate"), folder.resolve("deltagate"), COPY_ATTRIBUTES);
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", Main.class.getName());
        manifest.getMainAttributes()
                .putValue(
                        "Class-Path",
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getProperty("java.class.path"))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(
                        Files.newOutputStream(
                                Files.createDirectory(folder.resolve("lib")).resolve("deltagate.jar")),
                        manifest)
                .close();
        pty = new JniTerminalProvider().open(new Attributes(), new Size(COLUMNS, 24));
    }

    @AfterEach
    void closeThePty() throws IOException {
        pty.close();
    }

    private Process shell(String script) throws IOException {
        var device = new File(((JniNativePty) pty).getName());
        var command = new ProcessBuilder("bash", "-c", script + "; printf '" + END + "'").directory(folder.toFile());
        command.environment().keySet().removeAll(List.of("NO_COLOR", "JAVA_OPTS"));
        command.environment()
                .putAll(Map.of(
                        "TERM",
                        "xterm",
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "XDG_CACHE_HOME",
                        "/dev/null",
                        "DELTAGATE_OPTS",
                        "-XX:TieredStopAtLevel=1"));
        screen.reset();
        return start(command.redirectOutput(device).redirectError(device));
    }

    private String readToTheEnd() throws IOException {
        InputStream in = pty.getMasterInput();
        var buffer = new byte[8192];
        while (!screen.toString(UTF_8).endsWith(END)) {
            screen.write(buffer, 0, in.read(buffer));
        }
        return screen.toString(UTF_8).replace(END, "");
    }

    private String show(String script) throws IOException {
        shell(script);
        return readToTheEnd();
    }

    private static void assertFits(String shown) {
        assertThat(shown.lines())
                .allMatch(line -> AttributedString.fromAnsi(line).columnLength() <= COLUMNS);
    }

    @Test
    void theProgressBarAdvancesAndIsErased() throws Exception {
        Process run = shell("./deltagate run items - --key sku --baseline");
        var shown = new FutureTask<>(this::readToTheEnd);
        new Thread(shown).start();
        var megabytes = Pattern.compile("reading[^\r]*?(\\d+)/");
        try (OutputStream input = run.getOutputStream()) {
            input.write("sku,qty\n".getBytes(UTF_8));
            // Input goes on until the bar has moved, however long that takes.
            for (int row = 0;
                    megabytes
                                    .matcher(screen.toString(UTF_8))
                                    .results()
                                    .map(bar -> bar.group(1))
                                    .distinct()
                                    .count()
                            < 2;
                    row++) {
                input.write((row + "," + "x".repeat(50_000) + "\n").getBytes(UTF_8));
                Thread.sleep(20);
            }
        }
        String all = shown.get();
        assertFits(all.substring(0, all.lastIndexOf('\r')).replace("\033[K", ""));
        assertThat(all).contains("\r\033[Kcreated a new ledger", "baseline stored");
    }

    @Test
    void aDiffFitsTheWindowAndHasColourOnlyThere() throws IOException {
        String lead = "園芸用ホース".repeat(30);
        file("old.csv", rows(30, i -> i == 0 ? "P0," + lead + "緑" : "P" + i + "," + lead));
        file("new.csv", "sku,qty\nP0," + lead + "青\n");
        String diff = "./deltagate diff old.csv new.csv --key sku 2>/dev/null";

        String shown = show(diff);
        assertFits(shown);
        assertThat(shown).contains("\033[31m", "緑", "青", "and 9 more deleted");
        assertThat(show("NO_COLOR=1 " + diff)).isEqualTo(AttributedString.stripAnsi(shown));
        assertThat(show(diff + " | cat")).contains(lead + "青", "P29").doesNotContain("\033", "…");
    }

    @Test
    void aDryRunPrintsItsMessagesOnlyWhenTheyAreRedirected() throws IOException {
        file("export.csv", rows(50, i -> "P" + i + ",1"));
        String dryRun = "./deltagate run items export.csv --key sku --dry-run";
        assertThat(show(dryRun)).contains("for example, new P0", "redirect").doesNotContain("P49");
        assertThat(show(dryRun + " > all")).contains("for example, new P0").doesNotContain("redirect");
        assertThat(read("all")).hasLineCount(50);
    }

    @Test
    void helpFitsEightyColumnsAndKeepsEachExampleOnOneLine() {
        for (var command : Cli.parser().getSubcommands().entrySet()) {
            List<String> lines =
                    cli(command.getKey(), "--help").expect(0).out().lines().toList();
            assertThat(lines)
                    .allMatch(line -> line.length() <= 80)
                    .contains(command.getValue().getCommandSpec().usageMessage().footer());
        }
    }
}
