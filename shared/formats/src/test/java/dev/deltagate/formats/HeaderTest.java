package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No record is taken for a title or a header. */
class HeaderTest {
    private static final String KEYED = "key: [sku]";
    private static final String ROUTES = "input: {columns: [{name: from, width: 5}, {name: to, width: 5}, {name: km}]}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P1,5\nsku,qty\nP2,8\n",
                "P1,\nsku,qty\nP2,8\n",
                "P1,n/a\nsku,qty\nP2,8\n",
                "P1,5\n\nsku,qty\nP2,8\n",
                "P1,5\nP2,8\nsku,qty\n",
                "apple,red\nsku,colour\ntomato,green\n",
                "apple\nsku\ntomato\n"
            })
    void recordsAboveTheHeaderAreRefused(String text) {
        assertRefused(KEYED, export("in.csv", text), "line 1", "header", "input.skip-first", "input.header");
    }

    @Test
    void eitherSettingDecidesWhatIsAboveALateHeader() {
        String text = "P1,5\n".repeat(60) + "sku,qty\nP2,8\n";

        assertRefused(KEYED, export("in.csv", text), "line 61", "input.skip-first: 60");
        assertRefused(KEYED, Workbooks.withRows(text.split("\n")), "line 61", "input.skip-first: 60");
        assertThat(Read.rows("input: {header: [sku, qty]}", "in.csv", text)).hasSize(61);
        assertThat(Read.rows("input: {skip-first: 60}", "in.csv", text)).containsExactly("sku=P2 qty=8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Account,12 34,,\nBalance,,4.10,EUR\n", "Article,Title,Colour,In stock\n", "Stock\nShop,7\n"})
    void aPreambleIsCountedAsSkipped(String preamble) {
        var read = Read.of(KEYED, export("in.csv", preamble + "sku,name,colour,qty\nP1,Tap,red,5\n"));

        assertThat(read.rows).containsExactly("sku=P1 name=Tap colour=red qty=5");
        assertThat(read.skipped).isEqualTo(preamble.lines().count());
    }

    @Test
    void theNamesInAnotherOrderAreRefusedUntilTheFeedGivesTheHeader() {
        String text = "from,to\nto,from\nc,d\n";

        assertRefused("key: [from]", export("in.csv", text), "line 2", "input.header", "input.skip-first: 1");
        assertRefused("key: [from]", Workbooks.withRows(text.split("\n")), "line 2", "input.header");
        assertThat(Read.rows("input: {header: [from, to], skip-first: 1}", "in.csv", text))
                .containsExactly("from=to to=from", "from=c to=d");
    }

    @Test
    void aHeaderInAnotherOrderNeverSwapsColumns() {
        assertRefused(KEYED, export("in.csv", "sku,qty\nP1,5\nqty,sku\n8,P2\n"), "line 3", "header");
        assertRefused("input: {header: [sku, qty]}", export("in.csv", "qty,sku\n8,P2\n"), "line 1", "header");
        assertRefused(ROUTES, export("in.txt", "to   from km\na    b    1\n"), "line 1", "header", "input.columns");
    }

    @Test
    void aFixedWidthRecordThatSpellsNamesIsNotDropped() {
        var read = Read.of(
                ROUTES, export("in.txt", "From To   Far\nfrom to   5\nto   from km\nFrom To   Far\nfrom to   near\n"));

        assertThat(read.rows).containsExactly("from=from to=to km=5", "from=to to=from km=km", "!5");
        assertThat(read.skipped).isEqualTo(2);
    }
}
