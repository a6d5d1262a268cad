package dev.deltagate.core.diff;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.report.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record that differs between two exports.
 *
 * @param before null if the record is new
 * @param after null if it is deleted
 * @param columns those that differ, if it is changed
 */
public record Difference(
        Verdict op,
        Map<String, String> key,
        @Nullable Row before,
        @Nullable Row after,
        List<String> columns) {
    /** One line with {@code op}, {@code key}, {@code before} and {@code after}. */
    public Bytes toJson(RowJson renderer) {
        return renderer.render(json -> {
            json.writeStartObject();
            json.writeStringField("op", op.toString());
            json.writeObjectFieldStart("key");
            for (var part : key.entrySet()) {
                json.writeStringField(part.getKey(), part.getValue());
            }
            json.writeEndObject();
            write(json, "before", before);
            write(json, "after", after);
            json.writeEndObject();
        });
    }

    /** A column's value in a record, where a missing one counts as null. */
    public static Value valueIn(@Nullable Row record, String column) {
        int position = record == null ? -1 : record.columns().indexOf(column);
        return record == null || position < 0 ? Value.Nothing.NULL : record.value(position);
    }

    private static void write(JsonGenerator json, String name, @Nullable Row record) throws IOException {
        json.writeFieldName(name);
        if (record == null) {
            json.writeNull();
        } else {
            RowJson.write(json, record);
        }
    }

    /** The key and the records stay out of logs. */
    @Override
    public String toString() {
        return op + " record";
    }
}
