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
    void repeatedColumnNamesAreRefused() {
        assertRefused(KEYED, export("in.csv", "sku,price,Price\nP1,3,4\n"), "line 1", "Price");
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
