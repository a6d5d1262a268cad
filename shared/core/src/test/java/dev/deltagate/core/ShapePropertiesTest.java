package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random combinations of where, select, omit, group and scope, against a plain model of what the target should hold. */
class ShapePropertiesTest {
    private static final List<String> COLUMNS = List.of("site", "id", "status", "name", "sku", "secret");

    @Test
    void theEngineSendsWhatTheModelDoes() {
        for (int seed = 0; seed < 100; seed++) {
            var random = new Random(seed);
            var model = new Model(random);
            var rig = new Rig(model.yaml());
            for (int day = 0; day < 6; day++) {
                List<Map<String, String>> rows = export(random);
                String context = "seed " + seed + ", day " + day + ": " + model.yaml() + rows;
                int cut = 1 + random.nextInt(rows.size() - 1);

                List<String> sent =
                        rig.run(Mode.FORCE, table(rows.subList(0, cut)), table(rows.subList(cut, rows.size())));

                assertThat(sent).as(context).containsExactlyInAnyOrderElementsOf(model.run(rows));
                assertThat(rig.changes).as(context).allSatisfy(model::checkRecord);
                Counts counts = rig.report.views().get("default");
                long counted =
                        Arrays.stream(Verdict.values()).mapToLong(counts::of).sum();
                assertThat(counted - counts.of(Verdict.DELETED)).as(context).isEqualTo(rows.size());
            }
        }
    }

    private static List<Map<String, String>> export(Random random) {
        List<List<String>> choices = List.of(
                List.of("A", "AB", "B").subList(random.nextInt(2), 2 + random.nextInt(2)),
                List.of("1", "2", "3"),
                List.of("live", "live", "draft"),
                List.of("x", "x", "x", "y", ""),
                List.of("p", "q"),
                List.of("s", "t"));
        var rows = new ArrayList<Map<String, String>>();
        for (int left = 2 + random.nextInt(8); left > 0; left--) {
            var row = new LinkedHashMap<String, String>();
            choices.forEach(values -> row.put(COLUMNS.get(row.size()), values.get(random.nextInt(values.size()))));
            rows.add(row);
        }
        return rows;
    }

    private static Table table(List<Map<String, String>> rows) {
        Stream<String> lines = rows.stream().map(row -> String.join(",", row.values()));
        return new Table(
                "part.csv",
                Stream.concat(Stream.of(String.join(",", COLUMNS)), lines).toList());
    }

    private static final class Model {
        private final boolean snapshot;
        private final boolean scoped;
        private final boolean filtered;
        private final boolean grouped;
        private final String hiding;
        private final Map<String, Map<String, Object>> target = new HashMap<>();

        Model(Random random) {
            snapshot = random.nextInt(4) > 0;
            scoped = snapshot && random.nextBoolean();
            filtered = random.nextBoolean();
            grouped = random.nextBoolean();
            hiding = List.of("", "omit: [secret, status]\n", "select: [name, sku]\n")
                    .get(random.nextInt(3));
        }

        String yaml() {
            return "key: [site, id]\nsnapshot: " + snapshot + "\n" + hiding + (scoped ? "scope: site\n" : "")
                    + (filtered ? "where: record.status != 'draft'\n" : "")
                    + (grouped ? "group: {into: lines, fields: sku}\n" : "");
        }

        List<String> run(List<Map<String, String>> rows) {
            Map<String, List<Map<String, String>>> wanted = rows.stream()
                    .filter(row -> !(filtered && row.get("status").equals("draft")))
                    .collect(Collectors.groupingBy(Model::key));
            var sent = new ArrayList<String>();
            for (String key : List.copyOf(target.keySet())) {
                boolean complete =
                        snapshot && (!scoped || rows.stream().anyMatch(row -> key.startsWith(row.get("site") + ",")));
                if (!wanted.containsKey(key) && (complete || rows.stream().anyMatch(row -> key(row).equals(key)))) {
                    target.remove(key);
                    sent.add("deleted " + key);
                }
            }
            wanted.forEach((key, own) -> record(own).ifPresent(record -> {
                Map<String, Object> before = target.put(key, record);
                if (before == null || !unordered(before).equals(unordered(record))) {
                    sent.add((before == null ? "new " : "changed ") + key);
                }
            }));
            return sent;
        }

        void checkRecord(Map<?, ?> message) {
            Map<?, ?> key = (Map<?, ?>) message.get("key");
            assertThat(message.get("record")).isEqualTo(target.get(key.get("site") + "," + key.get("id")));
        }

        /** Empty if the rows disagree. */
        private Optional<Map<String, Object>> record(List<Map<String, String>> rows) {
            var record = new HashMap<String, Object>();
            for (String column : hiding.isEmpty() ? COLUMNS : List.of("site", "id", "name", "sku")) {
                List<String> cells = rows.stream().map(row -> row.get(column)).toList();
                List<String> filled = cells.stream()
                        .filter(cell -> !cell.isEmpty())
                        .distinct()
                        .toList();
                if (!grouped) {
                    record.put(column, cells.get(cells.size() - 1));
                } else if (column.equals("sku")) {
                    record.put(
                            "lines",
                            cells.stream().map(sku -> Map.of("sku", sku)).toList());
                } else if (filled.size() > 1) {
                    return Optional.empty();
                } else {
                    record.put(column, String.join("", filled));
                }
            }
            return Optional.of(record);
        }

        private static Map<String, Object> unordered(Map<String, Object> record) {
            var copy = new HashMap<>(record);
            copy.computeIfPresent(
                    "lines",
                    (name, lines) -> ((List<?>) lines)
                            .stream().map(String::valueOf).sorted().toList());
            return copy;
        }

        private static String key(Map<String, String> row) {
            return row.get("site") + "," + row.get("id");
        }
    }
}
