package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What readers tell the engine about how a part ends. */
class EndOfPartTest {
    private static final String TRAILER = "input: {trailer: '^TRL,(\\d+)$'}";
    private static final String TOTAL = "input: {records: data.items, total: data.meta.count}";

    /** A format's settings, what stands above its records, and a record with a place for its number. */
    enum Text {
        CSV("format: csv", "sku,qty\n", "P%d,5"),
        FIXED_WIDTH("columns: [{name: sku, width: 3}, {name: qty, width: 1}]", "", "P%d 5"),
        JSONL("format: jsonl", "", "{\"sku\":\"P%d\",\"qty\":\"5\"}");

        private final String settings;
        private final String head;
        private final String record;

        Text(String settings, String head, String record) {
            this.settings = settings;
            this.head = head;
            this.record = record;
        }

        String feed(String more) {
            return "input: {" + settings + ", " + more + "}";
        }

        /** Two records, the second without its line end, and then the end given. */
        Export file(String end) {
            return export("in", head + record.formatted(1) + "\n" + record.formatted(2) + end);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTrailerMustBeThereAndCountTheRows(Text text) {
        String feed = text.feed("trailer: '^TRL,(\\d+)$'");
        for (String end : List.of("\nTRL,2", "\r\nTRL,002  \r\n\r\n\u001a", "\nTRL,2,,\n", "\nbroken row\nTRL,3\n")) {
            var read = Read.of(feed, text.file(end));
            assertThat(read.records).hasSize(2);
            assertThat(read.counted).isTrue();
            assertThat(read.skipped).isEqualTo(1);
            assertThat(read.unfinished).isFalse();
            assertThat(read.leftOut).isEmpty();
        }
        assertRefused(feed, text.file("\nTRL,3\n"), "counts 3 records", "has 2");
        assertRefused(feed, text.file("\n"), "input.trailer", "cut off");
        assertRefused(feed, export("in", ""), "input.trailer");
        assertRefused(feed, export("in", "\n\n"), "input.trailer");
        assertThat(Read.of(feed, export("in", "TRL,0\n")).counted).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void aTrailerWithoutAGroupCountsNothingAndIsOneOfTheLastLines(Text text) {
        var read = Read.of(text.feed("trailer: ^END, skip-last: 2"), text.file("\nsum of all\nEND\n"));

        assertThat(read.records).hasSize(2);
        assertThat(read.counted).isFalse();
        assertThat(read.skipped).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void onlyARecordWithoutALineEndIsUnfinished(Text text) {
        assertThat(Read.of(text.feed(""), text.file("")).unfinished).isTrue();
        for (String end : List.of("\n", "\r", "\n  ", "\r\n\u001a")) {
            assertThat(Read.of(text.feed(""), text.file(end)).unfinished).isFalse();
        }
        assertThat(Read.of(text.feed("skip-last: 1"), text.file("")).unfinished).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void aWholeRowUnderSkipLastIsShownToTheEngine(Text text) {
        var read = Read.of(text.feed("skip-last: 2"), text.file("\n\n\"the end\n"));

        assertThat(read.rows).containsExactly("sku=P1 qty=5");
        assertThat(read.leftOut).containsExactly((text.head.isEmpty() ? 2 : 3) + ": sku=P2 qty=5");
        assertThat(read.skipped).isEqualTo(2);
    }

    @Test
    void aSheetEndsAsDelimitedTextDoes() {
        var read = Read.of(
                "input: {skip-first: 1, skip-last: 2, trailer: '^TRL,(\\d+)$'}",
                Workbooks.withRows("Stock", "sku,qty", "P1,5", "P2,8", "TRL,1"));

        assertThat(read.rows).containsExactly("sku=P1 qty=5");
        assertThat(read.leftOut).containsExactly("4: sku=P2 qty=8");
        assertThat(read.counted).isTrue();
        assertThat(read.skipped).isEqualTo(3);
        assertRefused(TRAILER, Workbooks.withRows("sku,qty", "P1,5"), "input.trailer");
    }

    @Test
    void everyLineThatIsNoRecordIsCounted() {
        String text = "Made today\n\nsep=;\nStock\nsku;qty\nP1;5\n;\nsku;qty\nP2;8\nEnd\n";

        assertThat(Read.of("input: {skip-first: 2, skip-last: 1}", export("in.csv", text)).skipped)
                .isEqualTo(5);
    }

    @Test
    void aTotalIsFoundBeforeOrAfterTheRecords() {
        String json =
                "{\"data\":{\"meta\":{\"a\":[1],\"count\":7},\"items\":[{}]}}{\"data\":{\"items\":[],\"meta\":{\"count\":\"7\"}}}";

        assertThat(Read.of(TOTAL, export("in.json", json)).totals).containsExactly(7L, 7L);
        assertThat(Read.of(TOTAL, export("in.xml", "<data><items a='1'/><meta><count> 7 </count></meta></data>"))
                        .totals)
                .containsExactly(7L);
        assertThat(Read.of(TOTAL, export("in.xml", "<data><meta count='7'/></data>")).totals)
                .containsExactly(7L);
        assertThat(Read.of("input: {total: /data/@count}", export("in.xml", "<data count='1'><i a='1'/></data>"))
                        .totals)
                .containsExactly(1L);
    }

    @Test
    void aProofThatIsAbsentOrNoNumberFails() {
        assertRefused(TOTAL, export("in.json", "{\"data\":{\"items\":[]}}"), "input.total");
        assertRefused(
                TOTAL, export("in.json", "{\"data\":{\"items\":[],\"meta\":{\"count\":\"secret\"}}}"), "whole number");
        assertRefused(TOTAL, export("in.xml", "<data><items a='1'/></data>"), "input.total");
        assertRefused(TOTAL, export("in.json", ""), "input.total");
        assertRefused(TOTAL, export("in.csv", "sku\nP1\n"), "input.total");
        assertRefused(TRAILER, Export.of(Samples.stock("parquet")), "input.trailer");
    }
}
