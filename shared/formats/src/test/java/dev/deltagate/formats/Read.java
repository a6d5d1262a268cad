package dev.deltagate.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads an export, and keeps its rows in a form that is short to assert: {@code sku=P1 qty=5}, or {@code !3}. */
public final class Read implements RowWriter {
    public final List<String> rows = new ArrayList<>();
    public final List<Map<String, Value>> records = new ArrayList<>();
    public final List<Long> lines = new ArrayList<>();
    public final List<String> reasons = new ArrayList<>();
    public final List<String> leftOut = new ArrayList<>();
    public final List<Long> totals = new ArrayList<>();
    public final List<String> parts = new ArrayList<>();
    public List<String> header = List.of();
    public long skipped;
    public boolean unfinished;
    public boolean counted;

    private final List<Value> cells = new ArrayList<>();

    public static Export export(String name, byte[] content) {
        return new Export(name, name, () -> new ByteArrayInputStream(content));
    }

    public static Export export(String name, String content) {
        return export(name, content.getBytes(UTF_8));
    }

    public static Read of(String feed, Source source) {
        var read = new Read();
        source.read(FeedFile.parse("test", feed), read);
        assertThat(read.cells).as("cells of an unfinished row").isEmpty();
        return read;
    }

    public static List<String> rows(String feed, String name, String content) {
        return of(feed, export(name, content)).rows;
    }

    public static void assertRefused(String feed, Source source, DeltagateException.Kind kind, String... words) {
        var error = catchThrowableOfType(DeltagateException.class, () -> of(feed, source));
        assertThat(error).isNotNull().hasMessageContainingAll(words).hasMessageContaining(source.uri());
        assertThat(error).hasMessageNotContaining("secret");
        assertThat(error.kind()).isEqualTo(kind);
    }

    public static void assertRefused(String feed, Source source, String... words) {
        assertRefused(feed, source, DeltagateException.Kind.INPUT, words);
    }

    @Override
    public void part(String uri) {
        parts.add(uri);
    }

    @Override
    public void header(Columns columns, long line) {
        header = columns.names();
    }

    @Override
    public void cell(char[] chars, int offset, int length) {
        cell(new String(chars, offset, length));
    }

    @Override
    public void value(Value value) {
        cells.add(value);
    }

    @Override
    public void end(Columns columns, long line) {
        Map<String, Value> record = take(columns);
        records.add(record);
        rows.add(show(record));
        lines.add(line);
    }

    @Override
    public void leftOut(Columns columns, long line) {
        leftOut.add(line + ": " + show(take(columns)));
    }

    @Override
    public void skipped(long count) {
        skipped += count;
    }

    @Override
    public void unfinished() {
        unfinished = true;
    }

    @Override
    public void counted() {
        counted = true;
    }

    @Override
    public void total(long count) {
        totals.add(count);
    }

    private Map<String, Value> take(Columns columns) {
        assertThat(cells).hasSize(columns.size());
        var record = new LinkedHashMap<String, Value>();
        for (int i = 0; i < cells.size(); i++) {
            record.put(columns.folded(i), cells.get(i));
        }
        cells.clear();
        return record;
    }

    @Override
    public void discard() {
        cells.clear();
    }

    @Override
    public void malformed(long line, String reason) {
        rows.add("!" + line);
        reasons.add(reason);
        cells.clear();
    }

    private static String show(Map<String, Value> members) {
        return members.entrySet().stream()
                .map(member -> member.getKey() + "=" + show(member.getValue()))
                .collect(Collectors.joining(" "));
    }

    private static String show(Value value) {
        if (value instanceof Value.Text text) {
            return text.text().isEmpty() ? "\"\"" : text.text();
        } else if (value instanceof Value.Numeral number) {
            return "#" + number.digits();
        } else if (value instanceof Value.Bool bool) {
            return "?" + bool.truth();
        } else if (value instanceof Value.Items list) {
            return list.items().stream().map(Read::show).toList().toString();
        } else if (value instanceof Value.Members object) {
            return "{" + show(object.members()) + "}";
        }
        return "";
    }
}
