package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTest {
    private static final String KEYED = "key: [sku]";
    private static final List<String> CLEAN = List.of("sku=P1 qty=5", "sku=P2 qty=8");

    private static List<String> rows(String feed, String text) {
        return Read.rows(feed, "in.csv", text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,qty\nP1,5\nP2,8",
                "\ufeffsku,qty\r\nP1,5\r\nP2,8\r\n",
                "\ufeff\ufeff\"sku\",qty\rP1,5\rP2,8\r",
                "sku,qty\r\r\nP1,5\r\r\nP2,8\r\r\n",
                "sku;qty\nP1;5\nP2;8\n",
                "sku\tqty\nP1\t5\nP2\t8\n",
                "sku|qty\nP1|5\nP2|8\n",
                "sep=^\r\nsku^qty\nP1^5\nP2^8\n",
                "Stock list\n\nsku,qty\nP1,5\nP2,8\n",
                "Stock list\nsku;qty\nP1;5\nP2;8\n",
                "Stock list,\n,\nsku,qty\nP1,5\nP2,8\n",
                "Stock list, by day, \"final\"\n\nsku;qty\nP1;5\nP2;8\n",
                "SKU\nsku,qty\nP1,5\nP2,8\n",
                "Sorted by:,sku\nsku,qty\nP1,5\nP2,8\n",
                "Exported,2027-01-02\n\nsku,qty\nP1,5\nP2,8\n",
                "SKU , Qty\nP1,5\nP2,8\n",
                "sku, \"qty\"\rP1, 5\rP2, \"8\"\r",
                "Stock,\nsku,qty\nP1,5\nP2,8\n",
                "sku,qty\n\nP1,5\n,\n \nP2,8\n\n",
                "sku,qty,,\nP1,5,,\nP2,8\n",
                "sku,qty\nP1,5,\nP2,8,\n",
                ",sku,,qty\n,P1,,5\n,P2,,8\n",
                "sku,qty\nP1,5\n\ufeff\"SKU\",\"qty\"\nP2,8\n",
                "sku,qty\nP1,5\nP2,8\u001a",
                "sku,qty\nP1,5\nP2,8\r\n\u001a"
            })
    void ordinaryFormsGiveTheCleanResultWithOrWithoutFieldNames(String text) {
        assertThat(rows(KEYED, text)).isEqualTo(CLEAN);
        assertThat(rows("{}", text)).isEqualTo(CLEAN);
    }

    @Test
    void cellsAreKeptExactly() {
        var read = Read.of(KEYED, export("in", "Title\n\nsku,name\nP1,3\" hose\nP2,\"a,\"\"b\"\"\r\nc\"\n#3, x \n"));
        assertThat(read.rows).containsExactly("sku=P1 name=3\" hose", "sku=P2 name=a,\"b\"\r\nc", "sku=#3 name= x ");
        assertThat(read.lines).containsExactly(4L, 5L, 7L);
    }

    @Test
    void aRowWithTheWrongNumberOfCellsIsMalformed() {
        assertThat(rows(KEYED, "sku,name,note\nP1,a,\nP2\nP3,a,b,c\nP4,tap, big,\nP5,b,\n"))
                .containsExactly("sku=P1 name=a note=", "!3", "!4", "!5", "sku=P5 name=b note=");
    }

    @Test
    void aRowOfTotalsIsSkippedButARecordNamedTotalIsNot() {
        var coded = Read.of(KEYED, export("in.csv", "sku,name,qty\nP1,Tap,5\nSubtotal,,5\nP2,Saw,1\nTotal,,6\n"));
        assertThat(coded.rows).containsExactly("sku=P1 name=Tap qty=5", "sku=P2 name=Saw qty=1");
        assertThat(coded.skipped).isEqualTo(2);

        var named = Read.of("{}", export("in.csv", "firm,town,staff\nAcme,Ely,5\nTotal,Paris,\nTotal,,5\n"));
        assertThat(named.rows).containsExactly("firm=Acme town=Ely staff=5", "firm=Total town=Paris staff=");
        assertThat(named.leftOut).containsExactly("4: firm=Total town= staff=5");
        assertThat(named.skipped).isEqualTo(1);
    }

    @Test
    void aTotalAmongNamesIsMalformedUnlessItEndsTheTable() {
        assertThat(rows("{}", "firm,town,staff\nTotal,,5\nAcme,Ely,5\n"))
                .containsExactly("firm=Acme town=Ely staff=5", "!2");
    }

    @Test
    void labelsOverGroupsOfColumnsAreATitle() {
        assertThat(rows("{}", "Item,,Stock,\na,b,c,d\n1,2,3,4\n")).containsExactly("a=1 b=2 c=3 d=4");
    }

    @Test
    void aLoneColumnIsNotTakenForATitle() {
        assertRefused("{}", export("in.csv", "tags\nred;big\ntan;small\n"), "line 1", "input.skip-first: 1");
        assertThat(rows("key: [tags]", "tags\nred;big\ntan;small\n")).containsExactly("tags=red;big", "tags=tan;small");
    }

    @Test
    void aShortHeaderIsNotTakenForATitle() {
        assertThat(rows("{}", "a,b\nx,y,z\nu,v,w\nr,s,t\n")).containsExactly("!2", "!3", "!4");
    }

    @Test
    void anUnnamedColumnWithValuesIsNamedByItsPosition() {
        assertThat(rows(KEYED, ",sku\n0,P1\n")).containsExactly("column1=0 sku=P1");
    }

    @Test
    void decimalCommasDoNotMisleadAFeedWithoutFieldNames() {
        assertThat(rows("{}", "a;b\nx;1,5\ny;2,5\n")).containsExactly("a=x b=1,5", "a=y b=2,5");
        assertThat(rows("{}", "a;\"b, c\"\nx;\"1,5\"\n")).containsExactly("a=x b, c=1,5");
        assertRefused("{}", export("in.csv", "a;b,c\nx;1,5\n"), "input.delimiter");
    }

    @Test
    void settingsDescribeFilesWithoutAHeaderAndWithTrailers() {
        String feed = "input: {header: [sku, qty], skip-first: 2, skip-last: 1}";
        var read = Read.of(feed, export("in.dat", "HDR \"x\r\n2027\r\nP1;5\r\nP2;8\r\nTRL;\"2\r\n;\r\n\u001a"));
        assertThat(read.rows).isEqualTo(CLEAN);
        assertThat(read.lines).containsExactly(3L, 4L);
    }

    @Test
    void aTrailerIsFoundAfterManyBuffers() {
        assertThat(rows("input: {skip-last: 2}", "sku,qty\n" + "P1,5\n".repeat(40_000) + "Total,9\nEnd"))
                .hasSize(40_000)
                .containsOnly("sku=P1 qty=5");
    }

    @Test
    void withoutTheFeedsFieldsTheLikeliestHeaderIsDeclared() {
        assertThat(Read.of("key: [id]", export("in.csv", "Stock\nsku;qty\nP1;5\n")).header)
                .containsExactly("sku", "qty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\ufeff", "\n \n", ",,\n"})
    void anEmptyFileHasNoHeaderAndNoRows(String text) {
        var read = Read.of(KEYED, export("in.csv", text));
        assertThat(read.header).isEmpty();
        assertThat(read.rows).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"secret\nP2,tap\n", "\"secret", "\"", "\"a\"\"", "\"secret\nP2,\"tap\"\n"})
    void anOpenQuoteFailsWhole(String rest) {
        assertRefused(KEYED, export("in.csv", "sku,name\nP1," + rest), "line 2", "quote");
        assertRefused(KEYED, export("in.csv", "sku, name\nP1, " + rest), "line 2", "quote");
    }

    @Test
    void repeatedColumnNamesAreNumberedUnlessTheKeyNamesOne() {
        String text = "sku,price,Price,price_2,price\nP1,3,4,5,6\nsku,price,Price,price_2,price\n";

        assertThat(rows(KEYED, text)).containsExactly("sku=P1 price=3 price_3=4 price_2=5 price_4=6");
        assertRefused("key: [price]", export("in.csv", text), "line 1", "repeats \"Price\"", "input.header");
        assertRefused("key: [sku, price_4]", export("in.csv", text), "line 1", "repeats");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P1\t\"Big tap\t5\nP2\tSaw\t1\nP3\tHose 3\"\t2\n",
                "P1\t\"Big tap\t5\r\n\r\nP3\tHose 3\"\t2\r\nP4\tSaw\t1\r\n",
                "P1\t\"Big tap\t5\nP3\tHose\t2\"\n",
                "\"P1\tBig tap\t5\nP3\tHose 3\"\t2\n"
            })
    void aStrayQuoteNeverSwallowsRows(String body) {
        var export = export("in.txt", "sku\tname\tqty\n" + body);

        assertRefused(KEYED, export, "line 2", "input.quote: none", "input.quote: double");
        assertThat(Read.of("input: {quote: none}", export).records)
                .hasSize((int) body.lines().filter(line -> !line.isEmpty()).count());
    }

    @Test
    void anOrdinaryCellOfSeveralLinesIsOneCell() {
        assertThat(rows("{}", "name,address\nAnn,\"1 High St\nEly, Cambs\"\n")).hasSize(1);
        assertThat(rows(KEYED, "sku,note\nP0,\"a,b\"\nP1,\"Fits\nP2,P3\"\n")).hasSize(2);
        assertThat(rows(KEYED, "sku,note\nP1,\"Sizes\nred,blue\"\n")).hasSize(1);
        assertThat(rows(KEYED, "\"sku\",\"note\"\n\"P1\",\"Fits\nP2,P3\"\n")).hasSize(1);
        assertThat(rows("input: {quote: double}", "sku,note\nP1,\"Fits\nP2,P3\"\n"))
                .containsExactly("sku=P1 note=Fits\nP2,P3");
    }

    @Test
    void quotesMayBeEscapedWithABackslashOrNotAtAll() {
        var escaped = export("in.csv", "sku,name\nP1,\"3\\\" hose, C:\\dir\\\\\"\n");
        var bare = export("in.csv", "sku,name\nP1,\"Big\" tap\n");

        assertRefused(KEYED, escaped, "line 2", "input.quote: backslash");
        assertRefused(KEYED, bare, "line 2", "input.quote: none");
        assertThat(Read.of("input: {quote: backslash}", escaped).rows)
                .containsExactly("sku=P1 name=3\" hose, C:\\dir\\");
        assertThat(Read.of("input: {quote: none}", bare).rows).containsExactly("sku=P1 name=\"Big\" tap");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,qty\n---,---\nP1,5\nP2,8\n",
                "sku|qty\n---+---\nP1|5\n=======\nP2|8\n",
                "Stock list\n---------\n|sku|qty|\n|-------|\n|P1|5|\n|P2|8|\n|*|13|\n---------\n",
                "sku;qty\nP1;5\nP2;8\nSumme;13\n"
            })
    void rulesAndTotalsAreSkipped(String text) {
        for (String feed : List.of(KEYED, "{}")) {
            var read = Read.of(feed, export("in.txt", text));
            assertThat(read.rows).isEqualTo(CLEAN);
            assertThat(read.skipped).isEqualTo(text.lines().count() - 3);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Account total;;9,00",
                "Gesamtsumme;;9,00 EUR",
                "Total général;;9",
                "Итого:;;9",
                "合计;;9",
                ";Totaal;9"
            })
    void aTotalMayHaveAnotherLabel(String total) {
        var read = Read.of(
                "{}", export("in.csv", "day;payee;amount\n2.1.2027;Baker;4,00\n3.1.2027;Tram;5,00\n" + total + "\n"));

        assertThat(read.rows).hasSize(2);
        assertThat(read.skipped).isEqualTo(1);
    }

    @Test
    void aRecordThatOnlyResemblesATotalOrARuleIsKept() {
        assertThat(rows("{}", "name,price,qty\nSoap,1,2\n-,-,-\nTotal,2,3\nBrush Total,3,\n"))
                .hasSize(4)
                .noneMatch(row -> row.startsWith("!"));
        assertThat(rows(KEYED, "sku,qty,note\nP1,1,a\nTotal Care,2,\nP3,4,b\nSUM,3,4\n"))
                .hasSize(4)
                .noneMatch(row -> row.startsWith("!"));
        assertThat(rows("{}", "age,people\nTotal,9\n0,4\n1,5\n"))
                .containsExactlyInAnyOrder("age=Total people=9", "age=0 people=4", "age=1 people=5");
    }

    @Test
    void textIsUtf8OrWhatAMarkOrTheFeedSays() {
        String text = "sku,name\nP1,café\n";
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
            var marked = export("in.csv", ("\ufeff" + text).getBytes(Charset.forName(charset)));
            assertThat(Read.of("input: {encoding: windows-1252}", marked).rows).containsExactly("sku=P1 name=café");
        }
        var windows = export("in.csv", text.getBytes(Charset.forName("windows-1252")));
        assertThat(Read.of("input: {encoding: windows-1252}", windows).rows).containsExactly("sku=P1 name=café");
        assertRefused(KEYED, windows, "input.encoding");
        assertRefused("{}", export("in.csv", "a,b\n1,2\n".getBytes(Charset.forName("UTF-16LE"))), "input.encoding");
    }

    @Test
    void jsonIsNotReadAsDelimitedText() {
        assertRefused("{}", export("-", "{\"sku\":\"secret\",\"qty\":5}\n"), "input.format");
    }
}
