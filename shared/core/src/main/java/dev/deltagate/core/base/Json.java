package dev.deltagate.core.base;

import com.fasterxml.jackson.jr.ob.JSON;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Maps public records, maps and lists to and from JSON. Jackson jr starts in a fraction of databind's time. */
public final class Json {
    private static final JSON MAPPER =
            JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER);

    private Json() {}

    public static String write(Object value) {
        return unchecked(() -> MAPPER.asString(value));
    }

    /** Passes over members that the type lacks, and leaves those that the JSON lacks null or zero. */
    public static <T> T read(Class<T> type, String json) {
        return unchecked(() -> MAPPER.beanFrom(type, json));
    }

    /** For JSON from elsewhere. Empty if it does not fit the type; the parser's own message could quote a record. */
    public static <T> Optional<T> tryRead(Class<T> type, String json) {
        try {
            return Optional.ofNullable(read(type, json));
        } catch (IllegalArgumentException unfit) {
            return Optional.empty();
        }
    }

    /** Reads an object as plain maps, lists, strings, numbers and booleans. */
    public static Map<String, Object> readMap(String json) {
        return unchecked(() -> MAPPER.mapFrom(json));
    }

    /** For Jackson's calls on text in memory, where no I/O can fail. */
    public static <T> T unchecked(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IllegalArgumentException(e);
        }
    }
}
