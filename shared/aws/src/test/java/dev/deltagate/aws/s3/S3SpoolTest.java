package dev.deltagate.aws.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.Wire;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3SpoolTest extends Wire {
    private final S3Uri prefix = new S3Uri(emulators.newBucket(), "spool/run/");

    @TempDir
    private Path folder;

    private S3Spool step() {
        return new S3Spool(aws, prefix, new LocalSpool(folder, 10));
    }

    private void handOver(String stream, String... blocks) {
        try (var spool = step()) {
            List.of(blocks).forEach(block -> append(spool, stream, block));
            spool.flush();
            spool.flush();
        }
    }

    private static void append(Spool spool, String stream, String block) {
        spool.append(stream, (block + "beyond the length").getBytes(UTF_8), block.length());
    }

    private static List<String> read(Spool spool, String stream) {
        var blocks = spool.read(stream);
        return IntStream.range(0, blocks.count())
                .mapToObj(i -> new String(blocks.get(i), UTF_8))
                .toList();
    }

    @Test
    void handsBlocksToAnotherStepInOneRequestEachWay() {
        String big = "x".repeat(500_000);
        handOver("view/1", "a", "", big);
        try (var spool = step()) {
            assertThat(read(spool, "view/1")).containsExactly("a", "", big);
            assertThat(read(spool, "view/1")).hasSize(3);
            spool.flush();
            assertThat(s3.requests()).isEqualTo(2);
            assertThat(read(spool, "view/2")).isEmpty();
        }
    }

    @Test
    void aRetriedStepReplacesWhatItWroteEvenAfterReadingIt() {
        handOver("s", "first", "attempt");
        try (var spool = step()) {
            read(spool, "s");
            append(spool, "s", "second");
            assertThat(read(spool, "s")).containsExactly("second");
            spool.flush();
        }
        try (var spool = step()) {
            assertThat(read(spool, "s")).containsExactly("second");
        }
    }

    @Test
    void droppingLeavesTheObjectForARetry() {
        handOver("s", "a");
        try (var spool = step()) {
            read(spool, "s");
            spool.drop("s");
            assertThat(read(spool, "s")).containsExactly("a");
        }
    }

    @Test
    void aFailedDownloadIsNeitherEmptyNorHalfKept() {
        handOver("s", "a", "x".repeat(100_000));
        try (var spool = step()) {
            s3.hook(call -> call.header("Range").isEmpty() ? call.forward().cut(50_000) : call.error(400, "Broken"));
            assertFails(Kind.UNAVAILABLE, () -> spool.read("s"));
            s3.heal();
            assertThat(read(spool, "s")).hasSize(2);
        }
    }
}
