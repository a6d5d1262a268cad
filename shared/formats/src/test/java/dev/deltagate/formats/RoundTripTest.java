package dev.deltagate.formats;

import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.feed.Input;
import dev.deltagate.core.fingerprint.Keys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded. Writes random tables in each dialect, and reads them back exactly. */
class RoundTripTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200) / 4;
    private static final List<String> PIECES =
            List.of("a", "é", "😀", "𐀀", "0", ",", ";", "|", "~", "\t", "\"", "\\", " ", "\n", "\r\n", "<", "&", "-");

    static Stream<Arguments> dialects() {
        return Stream.of(",", ";", "\t", "|", ";;", "~|~", "§")
                .flatMap(delimiter -> Stream.of(Input.Quote.values()).map(quote -> Arguments.of(delimiter, quote)));
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void delimitedText(String delimiter, Input.Quote quote) {
        String feed = "{key: [sku], input: {delimiter: \"" + delimiter + "\", quote: " + quote + "}}";
        Pattern special = Pattern.compile("[\\r\\n" + delimiter + "]");
        for (int seed = 0; seed < ROUNDS; seed++) {
            var random = new Random(seed * 7919L);
            var table = table(
                    random,
                    cell -> quote == Input.Quote.NONE ? special.matcher(cell).replaceAll("") : cell);
            UnaryOperator<String> write = cell -> {
                String escaped = quote == Input.Quote.DOUBLE
                        ? cell.replace("\"", "\"\"")
                        : cell.replace("\\", "\\\\").replace("\"", "\\\"");
                boolean bare = escaped.equals(cell) && !special.matcher(cell).find() && random.nextBoolean();
                return quote == Input.Quote.NONE || bare ? cell : '"' + escaped + '"';
            };
            String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
            String text = join(table, end, row -> join(row, delimiter, write)) + end.repeat(random.nextInt(2));

            assertReadsBack(seed, feed, export("in", text), table);
        }
    }

    @Test
    void workbooks() throws IOException {
        for (int seed = 0; seed < ROUNDS; seed++) {
            var table = table(new Random(seed * 7919L), UnaryOperator.identity());
            String sheet = join(
                    table,
                    "",
                    row -> "<row>" + join(row, "", cell -> "<c t='inlineStr'><is><t>" + escape(cell) + "</t></is></c>")
                            + "</row>");
            String spreadsheet = join(
                    table,
                    "",
                    row -> Workbooks.mlRow(
                            row.stream().map(RoundTripTest::escape).toList()));

            assertReadsBack(seed, "key: [sku]", Workbooks.withSheet("<w>" + sheet + "</w>"), table);
            assertReadsBack(
                    seed, "key: [sku]", export("in.xls", Workbooks.ML_START + spreadsheet + Workbooks.ML_END), table);
            assertReadsBack(seed, "key: [sku]", export("in.xls", Workbooks.excel97(table, more -> {})), table);
        }
    }

    /** HTML shows any run of white space as one space. */
    @Test
    void html() {
        for (int seed = 0; seed < ROUNDS; seed++) {
            var table = table(new Random(seed * 7919L), cell -> cell.strip().replaceAll("\\s+", " "));
            String rows =
                    join(table, "\n", row -> "<tr>" + join(row, "", cell -> "<td>" + escape(cell) + "</td>") + "</tr>");

            assertReadsBack(seed, "key: [sku]", export("in.xls", "<table>" + rows + "</table>"), table);
        }
    }

    /** The header comes first. */
    private static List<List<String>> table(Random random, UnaryOperator<String> writable) {
        List<String> header = List.of("sku", "a", "b", "c").subList(0, 2 + random.nextInt(3));
        var table = new ArrayList<>(List.of(header));
        for (int left = random.nextInt(150); left >= 0; left--) {
            var row = new ArrayList<>(List.of("P" + left));
            while (row.size() < header.size()) {
                row.add(writable.apply(random.ints(random.nextInt(6), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining())));
            }
            table.add(row);
        }
        return table;
    }

    private static void assertReadsBack(int seed, String feed, Export export, List<List<String>> table) {
        var read = Read.of(feed, export);
        var rows = new ArrayList<>(List.of(read.header));
        read.records.forEach(
                record -> rows.add(record.values().stream().map(Keys::text).toList()));

        assertThat(rows).as("seed %d", seed).isEqualTo(table);
    }

    private static String escape(String cell) {
        return cell.replace("&", "&amp;").replace("<", "&lt;").replace("\r", "&#13;");
    }

    private static <T> String join(List<T> items, String separator, Function<T, String> write) {
        return items.stream().map(write).collect(Collectors.joining(separator));
    }
}
