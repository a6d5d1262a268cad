package dev.deltagate.core.fingerprint;

import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import java.util.List;

/**
 * A configured field name, found among a row's columns.
 *
 * @param column -1 if the row lacks it
 * @param path the members to follow inside the column; a list on the way is followed through each of its items
 */
public record FieldPath(String name, int column, List<String> path) {
    public static FieldPath of(String name, Columns columns) {
        int column = columns.columnOf(name);
        if (column < 0) {
            return new FieldPath(name, column, List.of());
        }
        List<String> steps = List.of(name.split("\\.", -1));
        int inColumnName = columns.folded(column).split("\\.", -1).length;
        return new FieldPath(name, column, steps.subList(inColumnName, steps.size()));
    }

    /** Whether the row names the field, even with no value. */
    public boolean existsIn(Row row) {
        return column >= 0 && (path.isEmpty() || exists(row.value(column), 0));
    }

    /** Whether the field has no value, or only white space. */
    boolean isBlankIn(Row row) {
        return column < 0 || (!startsVisibly(row) && isBlank(inside(row.value(column))));
    }

    /** The usual case, told without decoding: a cell of text that starts with a visible ASCII character. */
    boolean startsVisibly(Row row) {
        if (column < 0 || !path.isEmpty() || row.tag(column) != Cells.TEXT) {
            return false;
        }
        int start = row.contentStart(column);
        return start < row.contentEnd(column) && row.array()[start] > ' ';
    }

    Value inside(Value cell) {
        return follow(cell, 0);
    }

    private Value follow(Value value, int step) {
        if (step == path.size()) {
            return value;
        }
        if (value instanceof Value.Items list) {
            return new Value.Items(
                    list.items().stream().map(item -> follow(item, step)).toList());
        }
        Value member = value instanceof Value.Members object ? object.members().get(path.get(step)) : null;
        return member == null ? Value.Nothing.NULL : follow(member, step + 1);
    }

    private boolean exists(Value value, int step) {
        if (step == path.size()) {
            return true;
        }
        if (value instanceof Value.Items list) {
            return list.items().stream().anyMatch(item -> exists(item, step));
        }
        Value member = value instanceof Value.Members object ? object.members().get(path.get(step)) : null;
        return member != null && exists(member, step + 1);
    }

    private static boolean isBlank(Value value) {
        return value instanceof Value.Nothing
                || (value instanceof Value.Text text && text.text().isBlank())
                || (value instanceof Value.Items list && list.items().stream().allMatch(FieldPath::isBlank));
    }
}
