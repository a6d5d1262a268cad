package dev.deltagate.cli.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Slices;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one view's changes as rows: all in one table with a column {@code _op}, or with the deletes in a second. */
final class TableSink implements Sink {

    /** Rows as text are several times their size in the spool, so only so many are made at once. */
    private static final int ROWS_AT_ONCE = 4_096;

    private final TableFile table;
    private final @Nullable TableFile deletes;
    private final Formulas formulas;
    private final RowJson json = new RowJson();
    private volatile boolean sameColumns;

    /** Opens the files, and refuses one that holds another table. */
    TableSink(View view, Path out, @Nullable Path gone, Formulas formulas, Consumer<String> notices) {
        List<String> key = view.key().stream().map(formulas::apply).toList();
        this.formulas = formulas;
        this.table =
                new TableFile(out, gone == null ? TableFile.Content.CHANGES : TableFile.Content.RECORDS, key, notices);
        this.deletes = gone == null ? null : new TableFile(gone, TableFile.Content.KEYS, key, notices);
        table.open();
        if (deletes != null) {
            deletes.open();
        }
    }

    @Override
    public void expect(boolean header) {
        sameColumns = header;
    }

    @Override
    public synchronized List<Answer> publish(List<Change> changes, Runnable beforeCall) {
        var answers = new ArrayList<Answer>();
        for (List<Change> some : Slices.of(changes, ROWS_AT_ONCE)) {
            beforeCall.run();
            answers.addAll(write(some));
        }
        return answers;
    }

    private List<Answer> write(List<Change> changes) {
        var answers = new ArrayList<Answer>();
        var rows = new ArrayList<Map<String, String>>();
        var gone = new ArrayList<Map<String, String>>();
        // Those of records come first, so that deletes have no say in their order.
        var columns = new LinkedHashMap<String, String>();
        for (Change change : changes) {
            Map<String, String> row = row(change);
            Answer answer = judge(row);
            answers.add(answer);
            if (answer.equals(Answer.ACCEPTED)) {
                (change.record() == null && deletes != null ? gone : rows).add(escaped(row));
                if (change.record() != null) {
                    rows.get(rows.size() - 1).keySet().forEach(name -> columns.putIfAbsent(Columns.fold(name), name));
                }
            }
        }
        boolean records = !columns.isEmpty();
        table.append(
                records ? new Columns(List.copyOf(columns.values())) : columnsOfFirst(rows),
                records && sameColumns,
                rows);
        if (deletes != null) {
            // An importer takes the deletes last, so one that still waits there would undo its record's return.
            deletes.remove(rows);
            deletes.append(columnsOfFirst(gone), true, gone);
        }
        return answers;
    }

    private static Columns columnsOfFirst(List<Map<String, String>> rows) {
        return rows.isEmpty()
                ? Columns.NONE
                : new Columns(List.copyOf(rows.get(0).keySet()));
    }

    /** The key's columns carry the key as it is normalised, so that an upsert and a delete spell it alike. */
    private Map<String, String> row(Change change) {
        Row record = change.record();
        Columns columns = record == null ? Columns.NONE : record.columns();
        var row = new LinkedHashMap<String, String>();
        if (columns.indexOf(TableFile.OP) >= 0) {
            throw DeltagateException.input("the export has a column " + TableFile.OP
                    + ", which tables of changes keep for themselves; leave it out with omit");
        }
        if (deletes == null) {
            row.put(TableFile.OP, change.op().toString());
        }
        change.key().keySet().stream()
                .filter(field -> columns.indexOf(field) < 0)
                .forEach(field -> row.put(field, ""));
        for (int column = 0; record != null && column < columns.size(); column++) {
            row.put(columns.names().get(column), text(record.value(column)));
        }
        change.key().forEach((field, part) -> row.put(columns.spell(field), part));
        return row;
    }

    private String text(Value value) {
        if (value instanceof Value.Text text) {
            return text.text();
        }
        return value instanceof Value.Nothing
                ? ""
                : new String(json.render(out -> RowJson.write(out, value)).array(), UTF_8);
    }

    private Answer judge(Map<String, String> row) {
        for (var cell : row.entrySet()) {
            if (formulas.refuses(cell.getValue()) || formulas.refuses(cell.getKey())) {
                return Answer.refused("a spreadsheet would run column " + cell.getKey()
                        + " as a formula; give --formulas escape, or --formulas keep if no spreadsheet opens the file");
            }
            if (!Cells.isWellFormed(cell.getValue())) {
                return Answer.refused("column " + cell.getKey()
                        + " has half of a surrogate pair, which UTF-8 cannot hold; mend the export");
            }
        }
        return Answer.ACCEPTED;
    }

    private Map<String, String> escaped(Map<String, String> row) {
        var escaped = new LinkedHashMap<String, String>();
        row.forEach((name, cell) -> escaped.put(formulas.apply(name), formulas.apply(cell)));
        return escaped;
    }
}
