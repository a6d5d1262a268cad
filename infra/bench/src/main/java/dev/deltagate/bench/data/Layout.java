package dev.deltagate.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.deltagate.core.base.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a day's rows lie in a file. */
public enum Layout {
    PLAIN,
    /** 200 columns. */
    WIDE,
    /** JSON Lines with objects, arrays and numbers. */
    NESTED,
    /** A cell of every row differs from day to day. */
    STAMPED,
    /** Every row twice, half the file apart. */
    DOUBLED;

    private static final int EXTRA_COLUMNS = 188;

    /** Returns the day's file in the folder, which is written only if it is not there yet. */
    public Path file(Day day, Path folder) {
        Path file = folder.resolve(
                name().toLowerCase(Locale.ROOT) + "-" + day.name() + (this == NESTED ? ".jsonl" : ".csv"));
        try {
            if (!Files.exists(file)) {
                Path partial = Files.createDirectories(folder).resolve(file.getFileName() + ".partial");
                try (Writer out = new OutputStreamWriter(Files.newOutputStream(partial), UTF_8)) {
                    write(day, new BufferedWriter(out, 1 << 16));
                }
                Files.move(partial, file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    private void write(Day day, Writer out) throws IOException {
        if (this == NESTED) {
            for (var rows = day.rows().iterator(); rows.hasNext(); ) {
                out.write(Json.write(nested(rows.next())) + "\n");
            }
            out.flush();
            return;
        }
        try (var csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
            csv.writeRecord(extended(Products.COLUMNS, column -> "extra" + column));
            for (int copy = 0; copy < (this == DOUBLED ? 2 : 1); copy++) {
                day.rows().forEach(row -> csv.writeRecord(extended(row, column -> extra(row, column, day))));
            }
        }
    }

    private List<String> extended(List<String> row, IntFunction<String> cell) {
        int more = this == WIDE ? EXTRA_COLUMNS : this == STAMPED ? 1 : 0;
        return more == 0
                ? row
                : Stream.concat(row.stream(), IntStream.range(0, more).mapToObj(cell))
                        .toList();
    }

    private String extra(List<String> row, int column, Day day) {
        return this == STAMPED
                ? "day" + day.number()
                : Integer.toString(Math.floorMod(row.get(1).hashCode() * (column + 1), 100_000));
    }

    private static Map<String, Object> nested(List<String> row) {
        var price = Map.of("amount", new BigDecimal(row.get(5)), "currency", row.get(6));
        var stock = Map.of("warehouse", row.get(9), "count", Integer.valueOf(row.get(7)));
        var text = Map.of("name", row.get(2), "brand", row.get(3), "description", row.get(11));
        return Map.of(
                "sku", row.get(0),
                "product",
                        Map.of(
                                "ean",
                                row.get(1),
                                "text",
                                text,
                                "path",
                                List.of(row.get(4).split("/"))),
                "offer",
                        Map.of(
                                "price",
                                price,
                                "stock",
                                List.of(stock),
                                "active",
                                row.get(10).equals("active")));
    }
}
