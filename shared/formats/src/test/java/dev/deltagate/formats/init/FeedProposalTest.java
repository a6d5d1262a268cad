package dev.deltagate.formats.init;

import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.View;
import dev.deltagate.formats.Export;
import dev.deltagate.formats.Read;
import dev.deltagate.formats.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedProposalTest {
    private static Export table(String header, int rows, IntFunction<String> row) {
        return export(
                "in.csv", header + "\n" + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n")));
    }

    private static View view(Export... parts) {
        return FeedFile.parse("test", FeedProposal.of(parts)).views().get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "json", "xml", "xlsx", "xls", "2003.xml", "html", "parquet"})
    void theProposalReadsItsSampleEvenFromAPipe(String extension) throws IOException {
        var pipe = new ByteArrayInputStream(Files.readAllBytes(Samples.stock(extension)));
        String yaml = FeedProposal.of(new Export("-", "stock." + extension, () -> pipe));
        assertThat(yaml)
                .contains("\nkey: [sku]\n", "format: " + extension.replaceAll("2003.xml|html", "xls"))
                .doesNotContain("G-1001");
        assertThat(Read.of(yaml, Export.of(Samples.stock(extension))).records).hasSize(6);
    }

    @Test
    void aKeyIsUniqueToTheLastRowAndAcrossParts() {
        assertThat(view(table("sku,site,qty", 30_001, n -> "P" + n % 30_000 + ",S" + n / 30_000 + "," + n % 7))
                        .key())
                .containsExactly("sku", "site");
        assertThat(view(table("id,ref", 3, n -> n + ",a" + n), table("id,ref", 3, n -> n + ",b" + n))
                        .key())
                .containsExactly("ref");
    }

    @Test
    void numberedLinesAreGrouped() {
        View view = view(table(
                "order_id,line,customer,sku,qty",
                60,
                n -> "O" + n / 3 + "," + (n % 3 + 1) + "," + (n % 3 == 0 ? "C" + n / 6 : "") + ",P" + n % 7 + ","
                        + n % 4));

        assertThat(view.key()).containsExactly("order_id");
        assertThat(view.shape().lineFields()).containsExactly("line", "sku", "qty");
    }

    @Test
    void linesWithoutAKeyOfTheirOwnAreGrouped() {
        View view = view(table("order_id,customer,qty", 60, n -> "O" + n / 3 + ",C" + n / 6 + "," + n % 2));

        assertThat(view.shape().lineFields()).containsExactly("qty");
    }

    @Test
    void rowsWithAKeyOfTheirOwnAreOnlyOfferedAGroup() {
        var export = table("sku,name,site,qty", 60, n -> "P" + n / 3 + ",Item " + n / 6 + ",S" + n % 3 + "," + n);

        assertThat(view(export).key()).containsExactly("sku", "site");
        assertThat(FeedProposal.of(export)).contains("# key: [sku]\n# group: {into: lines, fields: [site, qty]}");
    }

    @Test
    void blanksRepeatsAndMeasuresAreNoKey() {
        assertThat(view(table("id,kind,price", 5, n -> (n == 4 ? " " : n) + ",x," + n + ".50"))
                        .key())
                .isEmpty();
        assertThat(view(export("in.jsonl", "{\"id\":42,\"b\":{\"no\":1}}\n{\"id\":\"42\",\"b\":{\"no\":2}}"))
                        .key())
                .containsExactly("b.no");
    }

    @Test
    void onlyTheExportsOwnTimeIsIgnored() {
        var export = table(
                "id,exportedAt,updated_at,export_date",
                3,
                n -> n + ",2027-01-02T03:00:0" + n + "Z,2027-01-02 10:00,2026-0" + (n + 1) + "-01");
        assertThat(view(export).comparison().ignore()).containsExactly("exportedAt");
        assertThat(FeedProposal.of(export)).contains("# ignore: [exportedAt, updated_at, export_date]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "a]\nsnapshot: true #", "x\u2028y\u0085\"z\\", "größe 😀", "*a, b"})
    void namesStayText(String name) {
        View view = view(table('"' + name.replace("\"", "\"\"") + "\",kind", 3, n -> "v" + n + ",x"));
        assertThat(view.key()).containsExactly(name);
        assertThat(view.snapshot()).isFalse();
    }

    @Test
    void aFixedWidthFileGetsALayoutToCheck() {
        var export = export(
                "in.txt", "SKU   NAME       QTY\nP1    Hose       120\nP2    Tap, red   7\nP3    Saw        8\n");
        assertThat(Read.of(FeedProposal.of(export), export).rows)
                .containsExactly("sku=P1 name=Hose qty=120", "sku=P2 name=Tap, red qty=7", "sku=P3 name=Saw qty=8");
        assertThat(FeedProposal.of(Export.of(Samples.stock("txt"))))
                .contains(
                        "format: fixed-width", "skip-first: 1", "skip-last: 1", "key: [column1]", "start: 1, width: 8");
    }

    @Test
    void aDoubtfulTitleBecomesASetting() {
        assertThat(FeedProposal.of(export("in.csv", "Staff\nid,town\nann,Ely\nbob,Ely\n")))
                .contains("skip-first: 1", "key: [id]");
    }

    @Test
    void anEmptyFileStillGivesAFeed() {
        assertThat(view(export("in.csv", "")).key()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
OBJECTID,Street,Width/1,Mill Lane,4/2,High St,4/3,Bank Side,5 | Street
Day,Payee,Buchungsreferenz/2027-01-02,A,x7/2027-01-03,A,k2    | Buchungsreferenz
Article,Site,Free/4711,100,5/4711,200,17/4712,100,9           | Article,Site
Picture,Handle/https://a/1.png,red-tap/https://a/2.png,saw    | Handle
Stock,Name/5,Tap/7,Saw                                        | Name
No,Kind,Qty/1,tap,4/2,tap,9                                   | No
""")
    void theKeyIsRankedByWhatAColumnIs(String rows, String key) {
        var export = export("in.csv", rows.replaceAll("(?<!/|:|//a)/", "\n"));

        assertThat(view(export).key()).containsExactly(key.split(","));
    }

    @Test
    void aDoubtfulKeySaysSo() {
        assertThat(FeedProposal.of(table("no,kind", 30, n -> n + 1 + ",tap")))
                .contains("# Unsure: this counts the rows");
        assertThat(FeedProposal.of(table("sku,kind", 30, n -> "P" + n + ",tap")))
                .doesNotContain("Unsure");
    }

    @Test
    void twoDaysShowTheKeyThatLastsAndTheColumnsThatDoNot() {
        String header = "line_id,handle,kind,seen,price";
        IntFunction<Export> day = d -> table(
                header,
                30,
                n -> "L" + (n + d) % 30 + ",h" + n + ",k" + n % 7 + ",s" + d + "-" + n % 2 + "," + n + "." + d);
        View view = view(day.apply(1), day.apply(2));

        assertThat(view.key()).containsExactly("handle");
        assertThat(view.comparison().ignore()).containsExactly("line_id", "seen");
    }

    @Test
    void filesThatDifferByAPlaceAreParts() {
        IntFunction<Export> site = s -> table("sku,site,qty", 30, n -> "P" + n + ",S" + s + "," + n % 3);
        View view = view(site.apply(1), site.apply(2));

        assertThat(view.key()).containsExactly("sku", "site");
        assertThat(view.comparison().ignore()).isEmpty();
    }

    @Test
    void theRecordsArePreferredToASideList() {
        String categories = "<category id='1'>Garden</category>".repeat(3_000);
        String offers = "<offer id='7'><name>Tap</name></offer><offer id='9'><name>Saw</name></offer>";
        String json = "{'sizes':[{'n':1},{'n':2},{'n':3}],'items':[{'id':7,'a':1,'b':2},{'id':9,'a':1,'b':2}]}";

        assertThat(FeedProposal.of(export(
                        "in.xml",
                        "<shop><categories>" + categories + "</categories><offers>" + offers + "</offers></shop>")))
                .contains("records: shop.offers.offer", "key: [id]");
        assertThat(FeedProposal.of(export("in.json", json.replace('\'', '"')))).contains("records: items");
        assertThat(FeedProposal.of(export("in.json", "{\"a\":{\"qty\":1},\"b\":{\"qty\":1}}")))
                .contains("records: \".\"", "key: [\"#key\"]");
    }

    static Stream<Arguments> awkward() {
        return Stream.of(
                Arguments.of("sku\tname\nP1\t\"Big\" tap\nP2\tSaw\n", "quote: none"),
                Arguments.of("sku\tname\nP1\t\"Big tap\nP2\tSaw 3\"\n", "quote: none"),
                Arguments.of("sku,name\nP1,\"3\\\" hose, red\"\nP2,Saw\n", "quote: backslash"),
                Arguments.of("sku,name\nP1,Tap\nP2,Saw\nTRL,0002\n", "trailer: '^\\W*TRL\\W*(\\d+)'"),
                Arguments.of(
                        "sku,name\n---,----\nP1,Tap\nP2,Saw\n\n(2 rows affected)\n", "trailer: '^\\W*(\\d+)\\W*row'"),
                Arguments.of("sku,name\nP1,Tap\nP2,Saw\nEnd of report\nPrinted by Ann\n", "skip-last: 2"),
                Arguments.of("sku;price\nP1;1.299,00\nP2;9,5\n", "price: [number(de-DE)]"),
                Arguments.of("HDR,20270102,B7\nD,P1,5\nD,P2,8\nT,2\n", "header: [column1, column2, column3]"));
    }

    @ParameterizedTest
    @MethodSource("awkward")
    void whatWasFoundIsWrittenDownSoThatTheProposalRunsCleanly(String text, String setting) {
        String yaml = FeedProposal.of(export("in.txt", text));

        assertThat(yaml).contains(setting).containsPattern("\nkey: \\[(sku|column2)]");
        assertThat(Read.rows(yaml, "in.txt", text)).hasSize(2).noneMatch(row -> row.startsWith("!"));
    }

    @Test
    void aBrokenLastRecordIsNoTrailer() {
        assertThat(FeedProposal.of(export("in.csv", "sku,name,qty\nP1,Tap,5\nP2,Saw,1\nP3,Big hose\n")))
                .doesNotContain("skip-last:", "trailer:");
    }
}
