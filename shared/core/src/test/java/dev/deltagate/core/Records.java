package dev.deltagate.core;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A source for tests without a header: records that name their own fields. */
public record Records(List<Value.Members> records) implements Source {
    /** Takes JSON objects, written with ' for ". */
    public static Records of(String... objects) {
        return new Records(Arrays.stream(objects).map(Records::parse).toList());
    }

    public static Value.Members parse(String object) {
        try {
            var json = JSON.std.with(JSON.Feature.USE_BIG_DECIMAL_FOR_FLOATS);
            return (Value.Members) value(json.anyFrom(object.replace('\'', '"')));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String uri() {
        return "test.jsonl";
    }

    @Override
    public void read(Feed feed, RowWriter rows) {
        int line = 0;
        for (Value.Members record : records) {
            record.members().values().forEach(rows::value);
            rows.end(new Columns(List.copyOf(record.members().keySet())), ++line);
        }
    }

    private static Value value(Object plain) {
        if (plain instanceof Map<?, ?> map) {
            var members = new LinkedHashMap<String, Value>();
            map.forEach((name, member) -> members.put((String) name, value(member)));
            return new Value.Members(members);
        }
        if (plain instanceof List<?> list) {
            return new Value.Items(list.stream().map(Records::value).toList());
        }
        if (plain instanceof Number) {
            return new Value.Numeral(plain.toString());
        }
        if (plain instanceof Boolean truth) {
            return new Value.Bool(truth);
        }
        return plain == null ? Value.Nothing.NULL : new Value.Text((String) plain);
    }
}
