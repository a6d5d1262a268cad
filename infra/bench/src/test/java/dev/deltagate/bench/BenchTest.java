package dev.deltagate.bench;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.data.Delta;
import dev.deltagate.bench.data.Layout;
import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cloud;
import dev.deltagate.bench.rig.Cost;
import dev.deltagate.bench.rivals.Baseline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
    @TempDir
    Path folder;

    @Test
    void theTruthIsTheDifferenceBetweenTwoDaysFiles() throws Exception {
        var products = new Products(3_000, 7);
        for (int day : List.of(2, 90)) {
            Map<String, String> before = lines(products.day(day - 1));
            Map<String, String> after = lines(products.day(day));
            var difference = new Delta();
            after.forEach((sku, line) -> {
                String old = before.remove(sku);
                if (!line.equals(old)) {
                    difference.addMessages(message(old == null ? "new" : "changed", sku));
                }
            });
            before.keySet().forEach(sku -> difference.addMessages(message("deleted", sku)));
            difference.check(products.day(day).truth());
            assertThat(difference.toString()).startsWith("{changed=24, deleted=3, new=3}");
        }
    }

    @Test
    void exportsHaveAbout150BytesARowWithQuotesAndAccents() throws Exception {
        Path file = Layout.PLAIN.file(new Products(1_000, 7).day(1), folder);
        assertThat(Files.size(file)).isBetween(145_000L, 160_000L);
        assertThat(Files.readString(file)).contains("ö", "\"Roe, Ltd.\"", "\"18\"\" canvas");
    }

    @Test
    void theRightNumberOfWrongKeysFails() {
        var sent = new Delta();
        var truth = new Delta();
        sent.addMessages(message("new", "SKU-1") + message("new", "SKU-4"));
        truth.addMessages(message("new", "SKU-2") + message("new", "SKU-3"));
        assertThatThrownBy(() -> sent.check(truth)).hasMessageStartingWith("wrong delta");
    }

    @Test
    void everyContestantSendsTheTruthAndIsMetered() throws Exception {
        try (var bench = new Bench(1, 7, folder, null)) {
            Cloud cloud = bench.newCloud();
            cloud.delay(Duration.ZERO);
            assertThat(dayTwo(bench, cloud, Cloud::pagePattern, 2_000))
                    .extracting(Cost::readUnits, Cost::writeUnits, Cost::requests)
                    .containsExactly(2_000.0, 18.0, 22.0);
            assertThat(dayTwo(bench, cloud, Cloud::perRecord, 50))
                    .extracting(Cost::readUnits, Cost::writeUnits, Cost::requests)
                    .containsExactly(50.0, 50.0, 100.0);
            assertThat(bench.loaded(cloud, bench.products(2_000)).runNextDay().readUnits())
                    .isBetween(1.0, 200.0);
        }
    }

    private static Cost dayTwo(Bench bench, Cloud cloud, Function<Cloud, Baseline> kind, int rows) throws Exception {
        return bench.baseline(cloud, kind, bench.products(rows), 2).get(1);
    }

    private Map<String, String> lines(Day day) throws IOException {
        return Files.readAllLines(Layout.PLAIN.file(day, folder)).stream()
                .skip(1)
                .collect(toMap(line -> line.substring(0, line.indexOf(',')), line -> line));
    }

    private static String message(String op, String sku) {
        return "{\"op\":\"" + op + "\",\"key\":{\"sku\":\"" + sku + "\"}}";
    }
}
