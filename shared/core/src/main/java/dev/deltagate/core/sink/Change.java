package dev.deltagate.core.sink;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.report.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record that is new, changed or deleted, on its way to a {@link Sink}. Duplicates and rejects go to their own sinks in
 * the same form. docs/messages.md describes the members.
 *
 * @param id hexadecimal; the same when the same attempt is repeated
 * @param group hexadecimal; the same for all of a key's changes, which must stay in order
 * @param key each key field's normalised value, in the key's order; empty if there is no key
 * @param changedFields null unless they are tracked and known
 * @param reason why a row was set aside
 * @param record as it came; null for a delete
 */
public record Change(
        String id,
        String group,
        String feed,
        String view,
        Verdict op,
        Map<String, String> key,
        long sequence,
        Bytes fingerprint,
        @Nullable List<String> changedFields,
        String reason,
        @Nullable Row record,
        Origin origin) {
    /** Writes the message's JSON. */
    void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("version", StoredFormat.MESSAGE.version());
        json.writeStringField("id", id);
        json.writeStringField("feed", feed);
        json.writeStringField("view", view);
        if (op.isChange()) {
            json.writeStringField("op", op.toString());
            writeKey(json);
            json.writeNumberField("sequence", sequence);
            if (op != Verdict.DELETED) {
                json.writeStringField("fingerprint", fingerprint.hex());
            }
        } else {
            json.writeStringField("verdict", op.toString());
            json.writeStringField("reason", reason);
            writeKey(json);
        }
        if (changedFields != null) {
            json.writeFieldName("changedFields");
            json.writeArray(changedFields.toArray(new String[0]), 0, changedFields.size());
        }
        if (record != null) {
            json.writeFieldName("record");
            RowJson.write(json, record);
        }
        json.writeObjectFieldStart("source");
        json.writeStringField("run", origin.run());
        json.writeStringField("uri", origin.uri());
        if (origin.line() > 0) {
            json.writeNumberField("line", origin.line());
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeKey(JsonGenerator json) throws IOException {
        if (key.isEmpty()) {
            json.writeNullField("key");
            return;
        }
        json.writeObjectFieldStart("key");
        for (var part : key.entrySet()) {
            json.writeStringField(part.getKey(), part.getValue());
        }
        json.writeEndObject();
    }

    /** The key and the record stay out of logs. */
    @Override
    public String toString() {
        return "message " + id;
    }

    /** Where the record was read. A delete has line 0. */
    public record Origin(String run, String uri, long line) {}
}
