package dev.deltagate.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.record.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SameTableTest {
    /** Null, an empty cell and an absent field compare equal. */
    private static List<Map<String, Value>> records(String feed, Path file) {
        var records = Read.of(feed, Export.of(file)).records;
        records.forEach(record -> record.values().removeIf(Value.Nothing.class::isInstance));
        return records;
    }

    @ParameterizedTest
    @ValueSource(strings = {"txt", "jsonl", "json", "xml", "xlsx", "xls", "2003.xml", "html", "parquet"})
    void everySampleHoldsTheRecordsOfTheCsv(String extension) {
        var csv = records(Samples.feed("csv"), Samples.stock("csv"));
        assertThat(csv).hasSize(6);
        assertThat(csv.get(0)).containsEntry("name", new Value.Text("Garden hose, 20 m"));
        assertThat(records(Samples.feed(extension), Samples.stock(extension))).isEqualTo(csv);
    }

    @Test
    void aTableThatSpansManyBuffersIsTheSameInEveryFormat(@TempDir Path folder) throws IOException {
        LargeExports.write(3_000, folder);
        var csv = records("key: [sku]", folder.resolve("items.csv"));
        assertThat(csv).hasSize(3_000);
        for (String extension : LargeExports.EXTENSIONS) {
            String feed = Files.readString(folder.resolve("items-" + extension + ".yaml"));
            assertThat(records(feed, folder.resolve("items." + extension)))
                    .as(extension)
                    .isEqualTo(csv);
        }
    }
}
