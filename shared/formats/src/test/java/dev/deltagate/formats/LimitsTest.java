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
import java.util.HexFormat;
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
                Arguments.of("{}", "xml", "<a>", "<q>"),
                Arguments.of("input: {quote: backslash}", "csv", "a,b\n1,\"", "\\\"\n"),
                Arguments.of("input: {quote: none}", "csv", "a,b\n1,\"", "x"),
                Arguments.of("input: {records: .}", "json", "{\"P1\":", "{\"a\":"));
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

    /** These are copied to disk before they are parsed, so they end. */
    static List<Arguments> oversized() {
        String cell = Workbooks.ML_START + "<Row><Cell><Data>";
        return List.of(
                Arguments.of("<table><tr><td>", "x"),
                Arguments.of("<table><tr>", "<td>x"),
                Arguments.of("<table><tr><td>", "<b>"),
                Arguments.of("<table><tr><td>", "<table><tr><td>"),
                Arguments.of("<table><tr><td title='", "x"),
                Arguments.of("<html><!--", "x"),
                Arguments.of(cell, "x"),
                Arguments.of(cell, "<B>"),
                Arguments.of(Workbooks.ML_START + "<Row>", "<Cell/>"));
    }

    @ParameterizedTest
    @MethodSource("oversized")
    void anOversizedRowOfMarkupIsRefused(String start, String repeated) {
        assertRefused(
                "{}",
                export("in.xls", start + repeated.repeat(Limits.RECORD_BYTES * 5 / 4 / repeated.length())),
                Kind.LIMIT,
                "limit");
    }

    @Test
    void anExcel97FileHasALimitOfItsOwn() {
        var in = new SequenceInputStream(
                new ByteArrayInputStream(HexFormat.of().parseHex("d0cf11e0")),
                new InfiniteCircularInputStream(new byte[] {1}));

        assertRefused("{}", new Export("in", "in.xls", () -> in), Kind.LIMIT, "128 MiB");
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
