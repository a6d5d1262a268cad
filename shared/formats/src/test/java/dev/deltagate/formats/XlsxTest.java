package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxTest {
    private static final Export TYPED = Export.of(Samples.resource("typed-1900.xlsx"));

    private static Export sheet(String rows) {
        return Workbooks.withSheet("<worksheet><dimension ref='A1'/><sheetData>" + rows + "</sheetData></worksheet>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"typed-1900.xlsx", "typed-1904.xlsx"})
    void cellsAreTextInEitherDateSystem(String name) {
        var read = Read.of("key: [kind]", Export.of(Samples.resource(name)));
        assertThat(read.rows.stream().map(row -> row.replace("kind=", "").replace(" value", "")))
                .containsExactly(
                        "long=4006381333931",
                        "noise=0.8",
                        "small=0.00000015",
                        "rounded=1.2345",
                        "money=-9.50",
                        "share=0.15",
                        "date=2027-01-02",
                        "moment=2027-01-02T10:30:00",
                        "time=10:30:05",
                        "truth=TRUE",
                        "lines=a\r\nb _x0041_",
                        "blank=",
                        "formula=3",
                        "error=#N/A",
                        "rich=a b");
        assertThat(read.lines).startsWith(4L).endsWith(33L);
    }

    @Test
    void theSheetIsNamedNumberedOrPlain() {
        assertThat(Read.of("input: {sheet: data}", TYPED).rows).hasSize(15);
        assertThat(Read.of("input: {sheet: 2, skip-last: 3}", TYPED).rows).hasSize(12);
        assertRefused("{}", TYPED, "input.sheet", "[Notes, Data]");
        assertRefused("input: {sheet: Stock}", TYPED, "input.sheet", "Notes, Data");
    }

    @Test
    void theDeclaredSizeIsIgnoredAndLongNumbersKeepTheirDigits() {
        var export = sheet("<row><c><v>1.23456789012345E+17</v></c><c r='C1'><v>12345678901234567</v></c></row>"
                + "<row><c t='inlineStr'><is><t>x</t><rPh><t>y</t></rPh></is></c></row>"
                + "<row r='9'><c r='D9'><v>1</v></c></row>");
        assertThat(Read.of("input: {header: [a, b, c]}", export).rows)
                .containsExactly("a=123456789012345000 b= c=12345678901234567", "a=x b= c=", "!9");
    }

    @Test
    void whatCannotBeKnownIsRefused() {
        assertRefused("{}", sheet("<row><c><f>1+2</f><v/></c></row>"), "formula");
        assertRefused("{}", sheet("<row><c><v>secret</v></c></row>"), "damaged");
        assertRefused("{}", Workbooks.withSheet("<worksheet><sheetData><row/>"), "cut off");
        assertRefused("{}", Read.export("in.xlsx", "sku\nP1\n"), "not an .xlsx");
    }

    @Test
    void aCellMergedDownFillsItsRowsButNotFromTheHeader() {
        String rows = Workbooks.rows("shop,sku,note", "Ely,P1,", ",P2,", ",P3,x", ",P4,");
        String merges = "<mergeCell ref='A2:A4'/><mergeCell ref='C1:C2'/><mergeCell ref='B5:C5'/>";
        var export = Workbooks.withSheet(
                "<w><sheetData>" + rows + "</sheetData><mergeCells>" + merges + "</mergeCells></w>");

        assertThat(Read.of("key: [sku]", export).rows)
                .containsExactly(
                        "shop=Ely sku=P1 note=",
                        "shop=Ely sku=P2 note=",
                        "shop=Ely sku=P3 note=x",
                        "shop= sku=P4 note=");
    }

    @Test
    void anInlineTextWinsOverAValueAndAStyleMayBeEmpty() {
        var export = sheet("<row><c t='inlineStr'><v>42</v><is><t>0042</t></is></c><c s=''><v>7</v></c></row>");

        assertThat(Read.of("input: {header: [a, b]}", export).rows).containsExactly("a=0042 b=7");
    }
}
