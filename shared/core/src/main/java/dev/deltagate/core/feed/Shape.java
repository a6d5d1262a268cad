package dev.deltagate.core.feed;

import dev.deltagate.core.condition.Condition;
import dev.deltagate.core.record.Columns;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a view's records are made from an export's rows.
 *
 * @param where a row that fails it is no record
 * @param select the only fields that are shown besides the key and a group's lines, or empty for all
 * @param omit fields that are never shown
 * @param scope the leading fields of the key, within whose values a snapshot is complete
 */
public record Shape(
        @Nullable Condition where,
        List<String> select,
        List<String> omit,
        @Nullable Group group,
        List<String> scope) {
    /** Whether the scope's fields come first in the key, and leave something of it. */
    static boolean leads(List<String> scope, List<String> key) {
        return scope.size() < key.size()
                && IntStream.range(0, scope.size())
                        .allMatch(i -> Columns.fold(scope.get(i)).equals(Columns.fold(key.get(i))));
    }

    public boolean hidesFields() {
        return !select.isEmpty() || !omit.isEmpty();
    }

    public List<String> lineFields() {
        return group == null ? List.of() : group.fields();
    }

    /** Rows that share a key are one record, which has these {@code fields} of each in a list under {@code into}. */
    public record Group(String into, List<String> fields) {
        /** Where a field of a row lies in the record. */
        public String pathOf(String field) {
            var lines = new Columns(fields);
            int column = lines.columnOf(field);
            return column < 0
                    ? field
                    : into + "." + fields.get(column)
                            + field.substring(fields.get(column).length());
        }
    }
}
