package dev.deltagate.cli.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.cli.text.TextTable;
import dev.deltagate.core.diff.Diff;
import dev.deltagate.core.diff.Difference;
import dev.deltagate.core.diff.Differences;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.report.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Prints a diff as it is read from the spool, as tables or as JSON. */
final class DiffPrinter {
    /** A table's widths come from its rows, so a long list is printed as several tables. */
    private static final int ROWS_PER_TABLE = 500;

    private static final int BYTES_PER_TABLE = 1 << 20;
    private static final int COLUMNS_ON_A_SCREEN = 15;
    private static final int CHARS_PER_WRITE = 1 << 16;

    private final Diff diff;
    private final Differences differences;
    private final String files;
    private final Terminal terminal;
    private final DiffTables tables;
    private final StringBuilder pending = new StringBuilder();
    private final List<Difference> rows = new ArrayList<>();
    private long rowBytes;

    DiffPrinter(Diff diff, String oldFile, String newFile, Terminal terminal) {
        this.diff = diff;
        this.differences = diff.differences();
        this.files = oldFile + " → " + newFile;
        this.terminal = terminal;
        this.tables = new DiffTables(terminal.screen());
    }

    void printJson(long limit) {
        var json = new RowJson();
        for (Verdict op : Differences.ops()) {
            differences.forEach(
                    op,
                    limit,
                    it -> line(Terminal.escape(new String(it.toJson(json).array(), UTF_8))));
        }
        flush();
        terminal.say(files + ": " + summary());
    }

    void printTables(long limit) {
        print(List.of(ValueText.styled(files, AttributedStyle.BOLD), summary()));
        List<Map.Entry<String, Long>> columns = differences.byColumn();
        if (!columns.isEmpty()) {
            int shown =
                    terminal.screen().showsOutput() ? Math.min(columns.size(), COLUMNS_ON_A_SCREEN) : columns.size();
            line("");
            print(tables.byColumn(columns.subList(0, shown)));
            if (shown < columns.size()) {
                print(List.of(DiffTables.note("and " + Summary.count(columns.size() - shown, "more column"))));
            }
        }
        for (Verdict op : Differences.ops()) {
            differences.forEach(op, limit, this::addRow);
            endTable();
            long more = differences.count(op) - limit;
            if (more > 0 && limit > 0) {
                print(List.of(
                        DiffTables.note("and " + TextTable.number(more) + " more " + op + "; --limit N shows more")));
            }
        }
        flush();
    }

    private AttributedString summary() {
        var text = new AttributedStringBuilder();
        if (Differences.ops().stream().allMatch(op -> differences.count(op) == 0)) {
            return new AttributedString("no differences in " + Summary.count(diff.unchanged(), "record"));
        }
        for (Verdict op : Differences.ops()) {
            long count = differences.count(op);
            text.append(TextTable.number(count) + " " + op, count == 0 ? ValueText.FAINT : DiffTables.style(op))
                    .append(", ", AttributedStyle.DEFAULT);
        }
        return text.append(TextTable.number(diff.unchanged()) + " unchanged").toAttributedString();
    }

    private void addRow(Difference row) {
        rows.add(row);
        rowBytes += Stream.of(row.before(), row.after())
                .filter(Objects::nonNull)
                .mapToLong(record -> record.array().length)
                .sum();
        if (rows.size() == ROWS_PER_TABLE || rowBytes > BYTES_PER_TABLE) {
            endTable();
        }
    }

    private void endTable() {
        if (!rows.isEmpty()) {
            Verdict op = rows.get(0).op();
            line("");
            print(op == Verdict.CHANGED ? tables.changed(rows) : tables.whole(op, rows));
        }
        rows.clear();
        rowBytes = 0;
    }

    private void print(List<AttributedString> lines) {
        lines.forEach(text -> line(terminal.screen().colour() ? text.toAnsi() : text.toString()));
    }

    private void line(String text) {
        if (pending.append(text).append('\n').length() > CHARS_PER_WRITE) {
            flush();
        }
    }

    private void flush() {
        terminal.write(pending.toString());
        pending.setLength(0);
    }
}
