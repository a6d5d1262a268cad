package dev.deltagate.cli.diff;

import static java.util.Objects.requireNonNull;

import dev.deltagate.cli.io.Screen;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.cli.text.TextTable;
import dev.deltagate.core.diff.Difference;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** The tables of a diff: changes per column, old and new values side by side, and whole records. For one thread. */
final class DiffTables {
    private static final AttributedStyle HEADING = AttributedStyle.DEFAULT.bold();
    private static final AttributedStyle CHANGED = AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
    private static final int BAR = 24;
    private static final int LINES_PER_VALUE = 4;

    private final Screen screen;
    private final ValueText values;

    DiffTables(Screen screen) {
        this.screen = screen;
        this.values = new ValueText(screen);
    }

    static AttributedStyle style(Verdict op) {
        return op == Verdict.CHANGED ? CHANGED : op == Verdict.NEW ? ValueText.NEW : ValueText.OLD;
    }

    /** The columns come most changed first. */
    List<AttributedString> byColumn(List<Map.Entry<String, Long>> columns) {
        long most = columns.get(0).getValue();
        String format =
                "%" + Math.max("changes".length(), TextTable.number(most).length()) + "s";
        var grid = new Grid(screen, 1, headings(Stream.of("", "column", format.formatted("changes"), "")));
        for (var column : columns) {
            int bar = (int) Math.max(1, column.getValue() * BAR / most);
            grid.add(List.of(
                    AttributedString.EMPTY,
                    plain(column.getKey()),
                    plain(format.formatted(TextTable.number(column.getValue()))),
                    new AttributedString(columns.size() > 1 ? "■".repeat(bar) : "", CHANGED)));
        }
        return grid.lines();
    }

    /** A row for each value that changed. */
    List<AttributedString> changed(List<Difference> records) {
        String keyFields = String.join(",", records.get(0).key().keySet());
        var grid = new Grid(screen, LINES_PER_VALUE, headings(Stream.of("", keyFields, "column", "old", "new")));
        for (Difference record : records) {
            List<AttributedString> lead = List.of(
                    new AttributedString("~", CHANGED),
                    plain(String.join(",", record.key().values())));
            for (String column : record.columns()) {
                var whole = new ValueChange(
                        column,
                        Difference.valueIn(record.before(), column),
                        Difference.valueIn(record.after(), column));
                for (ValueChange change : whole.details().toList()) {
                    grid.add(Stream.of(lead, List.of(plain(change.path())), values.sideBySide(change))
                            .flatMap(List::stream)
                            .toList());
                    // In a file each line keeps its key, for the sake of grep.
                    lead = screen.showsOutput() ? List.of(AttributedString.EMPTY, AttributedString.EMPTY) : lead;
                }
            }
        }
        return grid.lines();
    }

    /** A row for each new or deleted record, with the key first. */
    List<AttributedString> whole(Verdict op, List<Difference> records) {
        var names = new LinkedHashMap<String, String>();
        records.get(0).key().keySet().forEach(field -> names.put(Columns.fold(field), field));
        records.forEach(
                record -> rowOf(record).columns().names().forEach(name -> names.putIfAbsent(Columns.fold(name), name)));
        List<String> columns = List.copyOf(names.values());

        var grid = new Grid(screen, 1, headings(Stream.concat(Stream.of(""), columns.stream())));
        for (Difference record : records) {
            var cells = new ArrayList<>(List.of(new AttributedString(op == Verdict.NEW ? "+" : "-", style(op))));
            for (String column : columns) {
                String key = record.key().get(column);
                cells.add(
                        key != null
                                ? ValueText.styled(key, style(op))
                                : values.of(Difference.valueIn(rowOf(record), column), style(op)));
            }
            grid.add(cells);
        }
        var lines = new ArrayList<>(grid.lines());
        int hidden = columns.size() + 1 - grid.columnsShown();
        if (hidden > 0) {
            lines.add(note("no room for " + Summary.count(hidden, "more column") + "; | less -S shows all"));
        }
        return lines;
    }

    static AttributedString note(String text) {
        return ValueText.styled("   … " + text, ValueText.FAINT);
    }

    private static Row rowOf(Difference record) {
        return record.after() != null ? record.after() : requireNonNull(record.before());
    }

    private static List<AttributedString> headings(Stream<String> names) {
        return names.map(name -> ValueText.styled(name, HEADING)).toList();
    }

    private static AttributedString plain(String text) {
        return ValueText.styled(text, AttributedStyle.DEFAULT);
    }
}
