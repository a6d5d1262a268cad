package dev.deltagate.core.base;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Maps public records, maps and lists to and from JSON. Jackson jr starts in a fraction of databind's time. */
public final class Json {
    private static final JSON MAPPER =
            JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER);

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads JSON that {@link #write} made. */
    public static <T> T read(Class<T> type, String json) {
        try {
            return MAPPER.beanFrom(type, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads an object as plain maps, lists, strings, numbers and booleans. */
    public static Map<String, Object> readMap(String json) {
        try {
            return MAPPER.mapFrom(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
