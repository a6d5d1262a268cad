package dev.deltagate.formats.csv;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.table.Header;
import dev.deltagate.formats.table.TopRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is laid out, judged by its first lines.
 *
 * @param header its row has line 0 if the feed gives the names
 */
record Dialect(char delimiter, Header header) {
    private static final List<Character> USUAL = List.of(',', ';', '\t', '|');

    private static final Comparator<Dialect> LIKELIHOOD = Comparator.<Dialect>comparingInt(d -> d.header.matches())
            .thenComparing(dialect -> dialect.header.row().width() > 1)
            .thenComparingLong(dialect -> dialect.header.fitting())
            .thenComparingLong(dialect -> -dialect.strayQuotes())
            .thenComparing(dialect -> dialect.delimiter == '\t');

    /**
     * Tries each delimiter, unless one is given. Returns null if the text has no cells.
     *
     * @param whole whether the head is all of the file
     */
    static @Nullable Dialect find(ReadContext context, String head, boolean whole, @Nullable Character given) {
        var candidates = new ArrayList<Dialect>();
        for (char delimiter : given == null ? USUAL : List.of(given)) {
            if (candidates.isEmpty() || head.indexOf(delimiter) >= 0) {
                List<TopRow> sample = sample(head, whole, delimiter);
                if (sample.isEmpty()) {
                    return null;
                }
                Header header = Header.of(context, sample);
                // Any delimiter that does not occur makes one tidy column, which proves nothing.
                if (candidates.isEmpty() || header.row().size() > 1) {
                    candidates.add(new Dialect(delimiter, header));
                }
            }
        }
        candidates.sort(LIKELIHOOD.reversed());
        Dialect best = candidates.get(0);
        if (candidates.size() > 1 && best.rivals(candidates.get(1))) {
            throw context.refuse("both '" + best.delimiter + "' and '" + candidates.get(1).delimiter
                    + "' split its rows evenly; set input.delimiter");
        }
        if (context.feed().fieldNames().isEmpty() && best.header.isDoubtful()) {
            context.detected().titleLines = (int) best.header.row().line() - 1;
            throw context.refuse(
                    best.header.sample().get(0).line(),
                    "this may be a title, or the name of the only column; set input.skip-first: "
                            + context.detected().titleLines + " for a title, or name a column in the feed");
        }
        return best;
    }

    private boolean rivals(Dialect other) {
        return LIKELIHOOD.compare(this, other) == 0 && header.row().width() > 1 && header.fitting() > 0;
    }

    /** Under the wrong delimiter, quotes turn up inside cells. */
    private long strayQuotes() {
        return header.sample().stream()
                .flatMap(row -> row.cells().stream())
                .filter(cell -> cell.indexOf('"') >= 0)
                .count();
    }

    /** Parses leniently: titles follow no rules, and the real read reports what is wrong below them. */
    private static List<TopRow> sample(String head, boolean whole, char delimiter) {
        var cells = new ArrayList<String>();
        var handler = new CsvCells() {
            @Override
            protected void addField(char[] chars, int offset, int length, boolean quoted) {
                if (cells.size() <= Limits.COLUMNS) {
                    cells.add(length <= 0 ? "" : TopRow.clean(new String(chars, offset, length)));
                }
            }
        };
        var rows = new ArrayList<TopRow>();
        var parser = CsvCells.parser(delimiter)
                .allowExtraCharsAfterClosingQuote(true)
                .build(handler, head + "\n")
                .iterator();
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
