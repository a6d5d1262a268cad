package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The files of an archive are parts of the run, like files that are given one by one. */
class ArchivePartsTest {
    private static final Table NORTH = file("north.csv", "N", 100);
    private static final Table SOUTH = file("south.csv", "S", 5);
    private static final Table WEST = file("west.csv", "W", 100);

    private final Rig rig = new Rig("{key: [sku], snapshot: true}");

    private record Archive(String uri, List<Table> files) implements Source {
        static Archive of(Table... files) {
            return new Archive("all.zip", List.of(files));
        }

        @Override
        public void read(Feed feed, RowWriter rows) {
            for (Table file : files) {
                rows.part(file.uri());
                file.read(feed, rows);
            }
        }
    }

    private static Table file(String uri, String prefix, int rows) {
        return new Table(
                uri,
                Stream.concat(Stream.of("sku,qty"), IntStream.range(0, rows).mapToObj(n -> prefix + n + ",1"))
                        .toList());
    }

    @Test
    void aFileThatIsMissingFromTheMiddleHoldsTheRun() {
        assertThat(rig.run(Archive.of(NORTH, SOUTH, WEST))).hasSize(205);
        assertThat(rig.report.sources()).containsExactly("all.zip");

        assertThat(rig.run(Archive.of(NORTH, WEST))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);
    }

    @Test
    void eachFileHasItsOwnHeaderAndItsPlaceInTheRun() {
        var first = new Table("a.csv", List.of("sku,qty", "P1,1", "P2,1"));
        var second = new Table("b.csv", List.of("qty,sku", "2,P1", "2,P2", "broken"));

        rig.run(Archive.of(first, second), Table.of("sku,qty", "P2,3"));

        assertThat(rig.changes)
                .<Object>extracting(change -> change.get("record"))
                .containsExactlyInAnyOrder(Map.of("sku", "P1", "qty", "2"), Map.of("sku", "P2", "qty", "3"));
        assertThat(rig.report.warnings()).anyMatch(warning -> warning.contains("b.csv, line 4"));
    }
}
