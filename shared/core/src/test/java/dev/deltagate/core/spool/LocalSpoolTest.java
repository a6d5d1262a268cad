package dev.deltagate.core.spool;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalSpoolTest {
    @TempDir
    Path folder;

    @Test
    void droppedMemoryIsUsedAgain() throws IOException {
        try (var spool = new LocalSpool(folder, 1_000)) {
            for (int round = 0; round < 5; round++) {
                spool.append("s", new byte[900], 900);
                assertThat(spool.diskBytes()).isZero();
                spool.drop("s");
            }
        }
    }

    @Test
    void droppedDiskSpaceIsUsedAgainAndSpoilsNoOtherStream() throws IOException {
        var random = new Random(1);
        var model = new HashMap<String, List<byte[]>>();
        try (var spool = new LocalSpool(folder, 2_000)) {
            for (int step = 0; step < 5_000; step++) {
                String stream = "s" + random.nextInt(8);
                if (random.nextInt(5) == 0) {
                    List<byte[]> blocks = model.getOrDefault(stream, List.of());
                    for (int i = 0; i < blocks.size(); i++) {
                        assertThat(spool.read(stream).get(i)).isEqualTo(blocks.get(i));
                    }
                    spool.drop(stream);
                    model.remove(stream);
                } else {
                    byte[] block = new byte[random.nextInt(1_000)];
                    random.nextBytes(block);
                    spool.append(stream, block, block.length);
                    model.computeIfAbsent(stream, name -> new ArrayList<>()).add(block);
                }
                // About two million bytes are appended in all.
                assertThat(spool.diskBytes()).isLessThan(100_000);
            }
            model.keySet().forEach(spool::drop);
            assertThat(spool.diskBytes()).isZero();
        }
    }
}
