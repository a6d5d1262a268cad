package dev.deltagate.core.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns records and JSON into the values that an {@link Expression} takes, and what it gives into JSON. */
public final class CelValues {
    public static final Object NULL = NullValue.NULL_VALUE;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private CelValues() {}

    public static Map<String, Object> of(Row row) {
        var fields = new LinkedHashMap<String, Object>();
        for (String name : row.columns().names()) {
            fields.put(name, of(row.value(fields.size())));
        }
        return fields;
    }

    /** The same members, found in any letter case as a record's fields are everywhere. */
    public static Map<String, Object> inAnyCase(Map<String, ?> fields) {
        return new AnyCase(Collections.unmodifiableMap(fields));
    }

    /** Each JSON value of the text in turn. Throws {@link IllegalArgumentException} if it holds anything else. */
    public static List<Object> parse(byte[] json) {
        return Json.unchecked(() -> {
            try (JsonParser parser = JSON.createParser(json)) {
                var values = new ArrayList<>();
                while (parser.nextToken() != null) {
                    values.add(read(parser));
                }
                return values;
            }
        });
    }

    /** One line of JSON. Throws {@link IllegalArgumentException} for a value that JSON cannot hold. */
    public static byte[] json(Object value) {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            write(json, value);
        } catch (IOException e) {
            throw new IllegalArgumentException("the value is nested too deeply", e);
        }
        return bytes.toByteArray();
    }

    /** Text as it is, and any other value as JSON. */
    public static String text(Object value) {
        return value instanceof String text ? text : new String(json(value), UTF_8);
    }

    private static Object of(Value value) {
        if (value instanceof Value.Members object) {
            var members = new LinkedHashMap<String, Object>();
            object.members().forEach((name, member) -> members.put(name, of(member)));
            return members;
        } else if (value instanceof Value.Items list) {
            return list.items().stream().map(CelValues::of).toList();
        } else if (value instanceof Value.Numeral numeral) {
            return number(numeral.digits());
        } else if (value instanceof Value.Text text) {
            return text.text();
        } else if (value instanceof Value.Bool bool) {
            return bool.truth();
        }
        return value == Value.Nothing.EMPTY ? "" : NULL;
    }

    private static Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var members = new LinkedHashMap<String, Object>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    members.put(name, read(parser));
                }
                yield members;
            }
            case START_ARRAY -> {
                var items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> NULL;
        };
    }

    /** One of CEL's own numbers where that loses no digit, and else a decimal. */
    private static Object number(String digits) {
        var exact = new BigDecimal(digits);
        if (exact.scale() == 0) {
            return exact.unscaledValue().bitLength() < Long.SIZE ? (Object) exact.longValue() : new Decimal(exact);
        }
        double near = exact.doubleValue();
        return Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0
                ? (Object) near
                : new Decimal(exact);
    }

    private static void write(JsonGenerator json, Object value) throws IOException {
        if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            for (var member : members.entrySet()) {
                json.writeFieldName(member.getKey().toString());
                write(json, member.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Optional<?> optional) {
            write(json, optional.isPresent() ? optional.get() : NULL);
        } else {
            writeScalar(json, value);
        }
    }

    private static void writeScalar(JsonGenerator json, Object value) throws IOException {
        if (value instanceof String || value instanceof Instant) {
            json.writeString(value.toString());
        } else if (value instanceof Double number) {
            json.writeNumber(Decimal.of(number).toString());
        } else if (value instanceof Number || value instanceof Decimal) {
            json.writeNumber(value.toString());
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof CelByteString bytes) {
            json.writeBinary(bytes.toByteArray());
        } else if (value instanceof NullValue) {
            json.writeNull();
        } else {
            throw new IllegalArgumentException("JSON has no durations or types; convert the value with string()");
        }
    }

    private static final class AnyCase extends AbstractMap<String, Object> {
        private final Map<String, Object> fields;

        AnyCase(Map<String, Object> fields) {
            this.fields = fields;
        }

        @Override
        public Set<Map.Entry<String, Object>> entrySet() {
            return fields.entrySet();
        }

        @Override
        public boolean containsKey(Object name) {
            return get(name) != null;
        }

        @Override
        public @Nullable Object get(Object name) {
            Object exact = fields.get(name);
            return exact != null
                    ? exact
                    : fields.keySet().stream()
                            .filter(field -> Columns.fold(field).equals(Columns.fold(name.toString())))
                            .findFirst()
                            .map(fields::get)
                            .orElse(null);
        }
    }
}
