package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The packaged archive, unpacked outside the checkout and run through a link under a bare locale. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ArchiveIT extends Workspace {
    private Result shell(String script) throws Exception {
        var command = new ProcessBuilder("bash", file("script", "set -e\n" + script)).directory(folder.toFile());
        command.environment().keySet().removeAll(List.of("JAVA_OPTS", "DELTAGATE_OPTS"));
        command.environment().put("LC_ALL", "C");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("XDG_CACHE_HOME", path("cache"));
        command.environment()
                .put("TMPDIR", Files.createDirectories(folder.resolve("tmp")).toString());
        command.environment().put("ARCHIVE", System.getProperty("deltagate.archive"));
        return finish(start(command));
    }

    @Test
    void runsOutsideTheCheckout() throws Exception {
        Result version = shell("""
                mkdir tools bin
                tar xzf "$ARCHIVE" -C tools --strip-components 1
                ln -s ../tools/deltagate bin/deltagate
                cp tools/events/products/* .
                bin/deltagate --version
                """);
        assertThat(version.expect(0).out()).matches("deltagate \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(version.err()).isEmpty();
        assertThat(shell("bin/deltagate run products.yaml day1.csv").sent()).hasSize(6);

        Result next = shell("""
                cp day2.csv 'día 2.csv'
                DELTAGATE_OPTS='-Xmx64m -Xlog:class+load:classes.txt' bin/deltagate run products 'día 2.csv'
                """);
        assertThat(next.sent()).containsExactly("changed P100", "deleted P105", "new P106");
        assertThat(next.out()).contains("día 2.csv");
        assertThat(read("classes.txt"))
                .contains("dev.deltagate.core.Engine source: shared objects file")
                .doesNotContain(
                        "software.amazon", "dev.cel", "org.dhatim", "org.apache.parquet", "progressbar.ProgressBar ");
        assertThat(folder.resolve("tmp")).isEmptyDirectory();

        try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
            Path classes = files.filter(file -> file.endsWith("classes.jsa"))
                    .findFirst()
                    .orElseThrow();
            Files.delete(classes);
            Files.writeString(classes, "not an archive");
        }
        assertThat(shell("bin/deltagate run products.yaml day2.csv").sent()).isEmpty();

        String noCache = "mv tools 'my tools'; XDG_CACHE_HOME=/dev/null 'my tools/deltagate' run products day1.csv";
        assertThat(shell(noCache).sent()).hasSize(3);
    }
}
