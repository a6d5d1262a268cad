package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The module's tests run in a capped heap (see its pom.xml), so a parser that buffers too much fails here. */
class LimitsTest {
    private static final String XML = "input: {records: a.p}";

    static List<Arguments> endless() {
        return List.of(
                Arguments.of("{}", "csv", "", "x"),
                Arguments.of("{}", "csv", "a,b\n1,\"", "x\n"),
                Arguments.of("{}", "csv", "a,b\n1,", ","),
                Arguments.of("{}", "csv", "a,b\n1,", "x".repeat(999) + ","),
                Arguments.of("input: {skip-first: 1}", "csv", "", "x"),
                Arguments.of("input: {skip-last: 1}", "csv", "a,b\n", "x"),
                Arguments.of("input: {columns: [{name: a}]}", "txt", "", "x"),
                Arguments.of("{}", "jsonl", "{\"a\":\"", "x"),
                Arguments.of("{}", "json", "[{\"a\":\"", "x"),
                Arguments.of("{}", "json", "[{\"", "x"),
                Arguments.of("{}", "json", "[{\"a\":1", "0"),
                Arguments.of("{}", "json", "[{\"a\":[", "{},"),
                Arguments.of("{}", "json", "[", "{\"a\":"),
                Arguments.of("input: {records: b}", "json", "{\"a\":", "["),
                Arguments.of(XML, "xml", "<a><p>", "x"),
                Arguments.of(XML, "xml", "<a><p", "x"),
                Arguments.of(XML, "xml", "<a><p k='", "x"),
                Arguments.of(XML, "xml", "<a><!--", "x"),
                Arguments.of(XML, "xml", "<a><p>", "<q/>"),
                Arguments.of(XML, "xml", "<a><p>", "<q>"),
                Arguments.of("{}", "xml", "<a>", "<q>"));
    }

    @ParameterizedTest
    @MethodSource("endless")
    void anEndlessRecordIsRefusedEarly(String feed, String extension, String start, String repeated)
            throws IOException {
        var in = BoundedInputStream.builder()
                .setInputStream(new SequenceInputStream(
                        new ByteArrayInputStream(start.getBytes(UTF_8)),
                        new InfiniteCircularInputStream(repeated.getBytes(UTF_8))))
                .setMaxCount(4L * Limits.RECORD_BYTES)
                .get();
        assertRefused(feed, new Export("in", "in." + extension, () -> in), Kind.LIMIT, "limit");
        assertThat(in.getCount()).isLessThan(Limits.RECORD_BYTES * 5L / 4);
    }

    @Test
    void whatIsJustWithinTheLimitsIsRead() {
        String large = "x".repeat(Limits.RECORD_BYTES - 100);
        assertThat(Read.rows("{}", "in.csv", "a,b\n1,\"" + large + "\"\n2,y\n")).hasSize(2);
        assertThat(Read.rows("{}", "in.jsonl", "{\"a\":\"" + large + "\"}\n")).hasSize(1);
        String deep = "{\"a\":".repeat(Limits.NESTING) + "1" + "}".repeat(Limits.NESTING);
        assertThat(Read.rows("{}", "in.jsonl", deep)).hasSize(1);
        assertRefused("{}", export("in.jsonl", "{\"a\":" + deep + "}"), Kind.LIMIT, "nested");
        String names = IntStream.range(0, Limits.COLUMNS).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
        assertThat(Read.rows("{}", "in.csv", names + "\n1" + ",2".repeat(Limits.COLUMNS - 1)))
                .hasSize(1);
        assertRefused("{}", export("in.csv", names + ",more\n"), Kind.LIMIT, "columns");
    }

    @Test
    void bombsAreRefused() {
        byte[] spaces = Packed.gzip(" ".repeat(1 << 22));
        var members = Collections.nCopies(10_000, spaces).stream()
                .map(ByteArrayInputStream::new)
                .toList();
        var bomb = new Export("in", "in.json.gz", () -> new SequenceInputStream(Collections.enumeration(members)));
        assertRefused("{}", bomb, Kind.LIMIT, "times its size");

        byte[] page = Packed.gzip(Collections.nCopies(33, " ".repeat(1 << 20)).toArray(String[]::new));
        assertRefused("{}", Export.ofPage("page", page, Format.JSON, true), Kind.LIMIT, "32 MiB");

        String endless = "x".repeat(Limits.RECORD_BYTES * 5 / 4);
        assertRefused("{}", export("in.zip", Packed.zip(Map.of("in.csv", endless))), Kind.LIMIT, "limit");
        assertRefused("{}", Workbooks.withSheet("<w><row><c><v>" + endless), Kind.LIMIT, "limit");
    }
}
