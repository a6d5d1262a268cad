package dev.deltagate.formats.csv;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.table.CellKind;
import dev.deltagate.formats.table.Header;
import dev.deltagate.formats.table.HeaderSearch;
import dev.deltagate.formats.table.TopRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is laid out, judged by its first lines.
 *
 * @param top those lines, as rows
 * @param header its row has line 0 if the feed gives the names
 */
record Dialect(String delimiter, List<TopRow> top, Header header) {
    private static final List<String> USUAL = List.of(",", ";", "\t", "|");
    private static final Comparator<Dialect> LIKELIHOOD = Comparator.<Dialect>comparingInt(d -> d.header.matches())
            .thenComparing(dialect -> dialect.header.row().width() > 1)
            .thenComparing(Dialect::hasPlainNames)
            .thenComparingLong(dialect -> dialect.header.fitting())
            .thenComparingLong(dialect -> -dialect.strayQuotes())
            .thenComparing(dialect -> dialect.delimiter.equals("\t"));

    /**
     * Tries each delimiter, unless one is given. Returns null if the text has no cells.
     *
     * @param whole whether the head is all of the file
     */
    static @Nullable Dialect find(ReadContext context, String head, boolean whole, @Nullable String given) {
        var candidates = new ArrayList<Dialect>();
        for (String delimiter : given == null ? USUAL : List.of(given)) {
            if (candidates.isEmpty() || head.contains(delimiter)) {
                List<TopRow> sample = sample(context, head, whole, delimiter);
                if (sample.isEmpty()) {
                    return null;
                }
                Header header = HeaderSearch.find(context, sample);
                // Any delimiter that does not occur makes one tidy column, which proves nothing.
                if (candidates.isEmpty() || header.row().size() > 1) {
                    candidates.add(new Dialect(delimiter, sample, header));
                }
            }
        }
        candidates.sort(LIKELIHOOD.reversed());
        Dialect best = candidates.get(0);
        if (candidates.size() > 1 && best.rivals(candidates.get(1))) {
            throw context.refuse("both '" + best.delimiter + "' and '" + candidates.get(1).delimiter
                    + "' split its rows evenly; set input.delimiter");
        }
        return best;
    }

    private boolean rivals(Dialect other) {
        return LIKELIHOOD.compare(this, other) == 0 && header.row().width() > 1 && header.fitting() > 0;
    }

    /** Under the wrong delimiter, the right one turns up inside the names. */
    private boolean hasPlainNames() {
        return header.fitting() * 2 > header.body().size()
                && header.row().cells().stream()
                        .noneMatch(name ->
                                !CellKind.of(name).isFigure() && USUAL.stream().anyMatch(name::contains));
    }

    /** Under the wrong delimiter, quotes turn up inside cells. */
    private long strayQuotes() {
        return header.sample().stream()
                .flatMap(row -> row.cells().stream())
                .filter(cell -> cell.indexOf('"') >= 0)
                .count();
    }

    /** Parses leniently: titles follow no rules, and the real read reports what is wrong below them. */
    private static List<TopRow> sample(ReadContext context, String head, boolean whole, String delimiter) {
        var cells = new ArrayList<String>();
        var handler = new CsvCells(context.input().quote()) {
            @Override
            void cell(char[] chars, int offset, int length, boolean quoted) {
                if (cells.size() <= Limits.COLUMNS) {
                    cells.add(TopRow.clean(new String(chars, offset, length)));
                }
            }
        };
        var rows = new ArrayList<TopRow>();
        var parser = handler.leniently(delimiter, head);
        while (rows.size() <= TopRow.SAMPLE && parser.hasNext()) {
            var row = new TopRow(parser.next().line(), List.copyOf(cells));
            cells.clear();
            if (row.width() > 0) {
                rows.add(row);
            }
        }
        return whole || rows.size() < 2 ? rows : rows.subList(0, rows.size() - 1);
    }
}
