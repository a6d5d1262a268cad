package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Statement;;\nHolder;Branch;\nAnn;7 Ely;\n;;\nOpening;;1,50\n",
                "Bank, Ely, UK\nFrom;1.1.2027\nTo;9.1.2027\n",
                "Holder;Ann\nAccount;Savings\n"
            })
    void withoutFieldNamesAPreamblePicksNeitherDelimiterNorHeader(String preamble) {
        assertThat(Read.rows(
                        "{}", "in.csv", preamble + "day;payee;amount\n2.1.2027;Baker;-4,10\n3.1.2027;Tram;-2,90\n"))
                .containsExactly("day=2.1.2027 payee=Baker amount=-4,10", "day=3.1.2027 payee=Tram amount=-2,90");
    }

    @Test
    void aSmallTableAboveTheRecordsIsRefusedUnlessTheFeedDecides() {
        var export =
                export("in.csv", "Holder;Branch;Kind\nAnn;Ely;Savings\n\nday;payee;amount\n2.1.2027;Baker;-4,10\n");

        assertRefused("{}", export, "line 4", "input.skip-first: 3");
        assertThat(Read.of("key: [day]", export).rows).hasSize(1);
    }

    @Test
    void aLastColumnThatMostRowsFillNeedsNoName() {
        assertThat(Read.rows("{}", "in.csv", "Trades,,\n,List,\nGroup,Code,\n1,,Cooks\n,1a,Bakers\n"))
                .containsExactly("group=1 code= column3=Cooks", "group= code=1a column3=Bakers");
    }

    @Test
    void aFileWithoutAHeaderIsRefusedButYearsAreNames() {
        for (String feed : List.of(KEYED, "{}")) {
            assertRefused(
                    feed,
                    export("in.csv", "2.1.2027;secret;2.1.2027;-4,10\n3.1.2027;Tram;4.1.2027;-2,90\n"),
                    "line 1",
                    "input.header");
        }
        assertThat(Read.rows("{}", "in.csv", "size,38,40,42\ntan,n/a,n/a,n/a\nred,5,6,7\n"))
                .hasSize(2);
        assertThat(Read.rows("{}", "in.csv", "land,2025,2026\nNL,5,6\n")).containsExactly("land=NL 2025=5 2026=6");
    }

    @Test
    void aHeaderOfTwoRowsIsJoined() {
        String[] rows = {"sku,Price,,Stock,", ",net,gross,Ely,Hull", "P1,5,6,1,2"};
        String record = "sku=P1 price net=5 price gross=6 stock ely=1 stock hull=2";

        for (String feed : List.of(KEYED, "{}")) {
            assertThat(Read.rows(feed, "in.csv", String.join("\n", rows))).containsExactly(record);
            assertThat(Read.of(feed, Workbooks.withRows(rows)).rows).containsExactly(record);
        }
    }
}
