package dev.deltagate.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Writes one table of any length in every format: {@code LargeExports ROWS FOLDER} gives {@code items.csv} with the
 * feed file {@code items-csv.yaml}, and so on.
 */
public final class LargeExports {
    static final List<String> EXTENSIONS =
            List.of("csv", "txt", "jsonl", "json", "xml", "xlsx", "xls", "2003.xml", "html", "parquet");

    private static final List<String> NAMES = List.of("sku", "ean", "name", "brand", "price", "stock", "note");
    private static final List<Integer> WIDTHS = List.of(14, 14, 28, 10, 8, 6, 48);

    private LargeExports() {}

    public static void main(String[] args) throws IOException {
        write(Integer.parseInt(args[0]), Files.createDirectories(Path.of(args[1])));
    }

    static void write(int rows, Path folder) throws IOException {
        IntFunction<String> object = n -> cells(n, ",", (i, cell) -> '"' + NAMES.get(i) + "\":\"" + cell + '"');
        text(folder, "csv", String.join(",", NAMES) + "\n", rows, n -> String.join(",", row(n)) + "\n", "");
        text(
                folder,
                "txt",
                "",
                rows,
                n -> cells(n, "", (i, s) -> s + " ".repeat(WIDTHS.get(i) - s.length())) + "\n",
                "");
        text(folder, "jsonl", "", rows, n -> "{" + object.apply(n) + "}\n", "");
        text(folder, "json", "[", rows, n -> (n == 0 ? "{" : ",\n{") + object.apply(n) + "}", "]");
        Cell element = (i, cell) -> "<" + NAMES.get(i) + ">" + cell + "</" + NAMES.get(i) + ">";
        text(folder, "xml", "<items>", rows, n -> "<item>" + cells(n, "", element) + "</item>\n", "</items>");
        workbook(folder.resolve("items.xlsx"), rows);
        markup(folder, rows);
        excel97(folder.resolve("items.xls"), rows);
        parquet(folder.resolve("items.parquet"), rows);
        String layout = cells(0, ", ", (i, cell) -> "{name: " + NAMES.get(i) + ", width: " + WIDTHS.get(i) + "}");
        for (String extension : EXTENSIONS) {
            String input = extension.equals("txt") ? "input: {columns: [" + layout + "]}\n" : "";
            Files.writeString(folder.resolve("items-" + extension + ".yaml"), "key: [sku]\nsnapshot: true\n" + input);
        }
    }

    private static List<String> row(int n) {
        return List.of(
                "SKU-" + (100_000_000 + n),
                Long.toString(1_000_000_000_000L + n * 7_919L),
                "Foldable Kettle " + n * 31L % 9_973,
                n % 9 == 0 ? "Müller" : "Brand" + n % 28,
                n * 13L % 999 + "." + (10 + n % 89),
                Integer.toString(n % 5_000),
                "Made of steel with a navy finish and gift box");
    }

    private static void workbook(Path file, int rows) throws IOException {
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (var part : Workbooks.frame().entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
            // Every cell has its own shared text, the worst case for memory.
            zip.putNextEntry(new ZipEntry(Workbooks.STRINGS));
            String header = cells(0, "", (i, cell) -> "<si><t>" + NAMES.get(i) + "</t></si>");
            write(zip, "<sst>" + header, rows, n -> cells(n, "", (i, s) -> "<si><t>" + s + "</t></si>"), "</sst>");
            zip.putNextEntry(new ZipEntry(Workbooks.SHEET));
            IntFunction<String> row = n ->
                    "<row>" + cells(n, "", (i, s) -> "<c t=\"s\"><v>" + (n * NAMES.size() + i) + "</v></c>") + "</row>";
            write(zip, "<worksheet><sheetData>", rows + 1, row, "</sheetData></worksheet>");
        }
    }

    private static void markup(Path folder, int rows) throws IOException {
        IntFunction<List<String>> table = n -> n == 0 ? NAMES : row(n - 1);
        text(
                folder,
                "html",
                "<table>",
                rows + 1,
                n -> "<tr><td>" + String.join("<td>", table.apply(n)) + "\n",
                "</table>");
        text(folder, "2003.xml", Workbooks.ML_START, rows + 1, n -> Workbooks.mlRow(table.apply(n)), Workbooks.ML_END);
    }

    /** The format ends at 65,536 rows. */
    private static void excel97(Path file, int rows) throws IOException {
        var table = new ArrayList<>(List.of(NAMES));
        IntStream.range(0, Math.min(rows, 65_535)).forEach(n -> table.add(row(n)));
        Files.write(file, Workbooks.excel97(table, sheet -> {}));
    }

    private static void parquet(Path file, int rows) throws IOException {
        var schema = MessageTypeParser.parseMessageType("message item {"
                + cells(0, "", (i, cell) -> String.format(Locale.ROOT, "optional binary %s (STRING);", NAMES.get(i)))
                + "}");
        Files.deleteIfExists(file);
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .build()) {
            for (int n = 0; n < rows; n++) {
                var record = new SimpleGroup(schema);
                List<String> row = row(n);
                IntStream.range(0, row.size()).forEach(i -> record.add(i, row.get(i)));
                writer.write(record);
            }
        }
    }

    private static void text(Path folder, String extension, String start, int rows, IntFunction<String> row, String end)
            throws IOException {
        try (var out = new BufferedOutputStream(Files.newOutputStream(folder.resolve("items." + extension)))) {
            write(out, start, rows, row, end);
        }
    }

    private static void write(OutputStream out, String start, int rows, IntFunction<String> row, String end)
            throws IOException {
        out.write(start.getBytes(UTF_8));
        for (int n = 0; n < rows; n++) {
            out.write(row.apply(n).getBytes(UTF_8));
        }
        out.write(end.getBytes(UTF_8));
    }

    private static String cells(int n, String separator, Cell cell) {
        List<String> row = row(n);
        return IntStream.range(0, row.size())
                .mapToObj(i -> cell.show(i, row.get(i)))
                .collect(Collectors.joining(separator));
    }

    private interface Cell {
        String show(int column, String text);
    }
}
