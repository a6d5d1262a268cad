package dev.deltagate.core;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.List;

/** A source for tests: a header, then rows, with cells split at commas. */
public record Table(String uri, List<String> lines) implements Source {
    public static Table of(String... lines) {
        return new Table("test.csv", List.of(lines));
    }

    @Override
    public void read(Feed feed, RowWriter rows) {
        if (lines.isEmpty()) {
            return;
        }
        var header = new Columns(List.of(lines.get(0).split(",")));
        rows.header(header, 1);
        for (int i = 1; i < lines.size(); i++) {
            String[] cells = lines.get(i).split(",", -1);
            for (String cell : cells) {
                rows.cell(cell.toCharArray(), 0, cell.length());
            }
            if (cells.length == header.size()) {
                rows.end(header, i + 1);
            } else {
                rows.malformed(i + 1, "wrong number of cells");
            }
        }
    }
}
