package dev.deltagate.core;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Builds exports of {@code sku} and other columns for tests. */
final class Stock {
    private Stock() {}

    /** P1 to P{@code last}, less those for which {@code cells} gives null. */
    static Table of(String columns, int last, IntFunction<String> cells) {
        return part(columns, 1, last, cells);
    }

    static Table of(int last) {
        return part(1, last);
    }

    static Table part(int first, int last) {
        return part("qty", first, last, sku -> "1");
    }

    private static Table part(String columns, int first, int last, IntFunction<String> cells) {
        var lines = new ArrayList<>(List.of("sku," + columns));
        IntStream.rangeClosed(first, last)
                .filter(sku -> cells.apply(sku) != null)
                .forEach(sku -> lines.add("P" + sku + "," + cells.apply(sku)));
        return new Table("stock.csv", lines);
    }

    /** The table, and whatever else its reader has to say at its end. */
    static Source ending(Table table, Consumer<RowWriter> end) {
        return new Source() {
            @Override
            public String uri() {
                return table.uri();
            }

            @Override
            public void read(Feed feed, RowWriter rows) {
                table.read(feed, rows);
                end.accept(rows);
            }
        };
    }
}
