package dev.deltagate.core.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.bytes.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes rows and values as JSON, as they came. An instance is for one thread. */
public final class RowJson {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final JsonGenerator generator;

    public RowJson() {
        generator = Json.unchecked(() -> FACTORY.createGenerator(buffer).setRootValueSeparator(null));
    }

    /** Returns one JSON document in UTF-8 that SQS accepts. */
    public Bytes render(Content content) {
        try {
            content.writeTo(generator);
            generator.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] json = buffer.toByteArray();
        buffer.reset();
        return new Bytes(escapeNoncharacters(json));
    }

    public static void write(JsonGenerator json, Row row) throws IOException {
        json.writeStartObject();
        for (int column = 0; column < row.columns().size(); column++) {
            json.writeFieldName(row.columns().names().get(column));
            if (row.tag(column) == Cells.TEXT) {
                int start = row.contentStart(column);
                json.writeUTF8String(row.array(), start, row.contentEnd(column) - start);
            } else {
                write(json, row.value(column));
            }
        }
        json.writeEndObject();
    }

    public static void write(JsonGenerator json, Value value) throws IOException {
        if (value instanceof Value.Text text) {
            json.writeString(text.text());
        } else if (value instanceof Value.Numeral number) {
            json.writeNumber(number.digits());
        } else if (value instanceof Value.Bool bool) {
            json.writeBoolean(bool.truth());
        } else if (value instanceof Value.Items list) {
            json.writeStartArray();
            for (Value item : list.items()) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Value.Members object) {
            json.writeStartObject();
            for (var member : object.members().entrySet()) {
                json.writeFieldName(member.getKey());
                write(json, member.getValue());
            }
            json.writeEndObject();
        } else if (value == Value.Nothing.EMPTY) {
            json.writeString("");
        } else {
            json.writeNull();
        }
    }

    /** JSON allows U+FFFE and U+FFFF as they stand, and SQS does not. Jackson escapes the rest that SQS refuses. */
    private static byte[] escapeNoncharacters(byte[] json) {
        for (int i = 0; i < json.length - 1; i++) {
            if (json[i] == (byte) 0xEF && json[i + 1] == (byte) 0xBF) {
                return new String(json, UTF_8)
                        .replace(String.valueOf((char) 0xFFFE), "\\uFFFE")
                        .replace(String.valueOf((char) 0xFFFF), "\\uFFFF")
                        .getBytes(UTF_8);
            }
        }
        return json;
    }

    /** Writes one document. */
    @FunctionalInterface
    public interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }
}
