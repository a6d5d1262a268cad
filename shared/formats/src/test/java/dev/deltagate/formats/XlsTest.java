package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.DeltagateException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XlsTest {
    private static final String KEYED = "key: [sku]";
    private static final List<String> MERGED = List.of("shop=Ely sku=P1 qty=5", "shop=Ely sku=P2 qty=8");

    @ParameterizedTest
    @ValueSource(strings = {"html", "2003.xml", "xls", "xlsx", "csv"})
    void whateverIsSavedAsXlsIsRead(String extension) throws IOException {
        var export = export("in.xls", Files.readAllBytes(Samples.stock(extension)));

        assertThat(Read.of(KEYED, export).rows).isEqualTo(Read.of(KEYED, Export.of(Samples.stock("csv"))).rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "2003.xml", "xls"})
    void aFileThatIsCutOffNeverLosesARecord(String extension) throws IOException {
        byte[] whole = Files.readAllBytes(Samples.stock(extension));
        List<String> all = Read.of(KEYED, export("in.xls", whole)).rows;
        int refused = 0;
        for (int length = 200; length < whole.length; length += 11) {
            try {
                assertThat(Read.of(KEYED, export("in.xls", Arrays.copyOf(whole, length))).rows)
                        .as("%d bytes", length)
                        .isEqualTo(all);
            } catch (DeltagateException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void mergedCellsFillTheirRowsInEachKind() throws IOException {
        String html = "<table><tr><th>shop<th>sku<th>qty<tr><td rowspan=2>Ely<td>P1<td>5<tr><td>P2<td>8</table>";
        String spreadsheet = Workbooks.ML_START
                + Workbooks.mlRow(List.of("shop", "sku", "qty"))
                + Workbooks.mlRow(List.of("Ely", "P1", "5")).replaceFirst("<Cell", "<Cell ss:MergeDown='1'")
                + Workbooks.mlRow(List.of("P2", "8")).replaceFirst("<Cell", "<Cell ss:Index='2'")
                + Workbooks.ML_END;
        byte[] binary = Workbooks.excel97(
                List.of(List.of("shop", "sku", "qty"), List.of("Ely", "P1", "5"), List.of("", "P2", "8")),
                sheet -> sheet.addMergedRegion(CellRangeAddress.valueOf("A2:A3")));

        assertThat(Read.rows(KEYED, "in.xls", html)).isEqualTo(MERGED);
        assertThat(Read.rows(KEYED, "in.xls", spreadsheet)).isEqualTo(MERGED);
        assertThat(Read.of(KEYED, export("in.xls", binary)).rows).isEqualTo(MERGED);
    }

    @Test
    void excel97CellsAreTextAndTheSheetIsChosenByTheFeed() throws IOException {
        byte[] binary = Workbooks.excel97(List.of(List.of("Read me")), notes -> {
            var sheet = notes.getWorkbook().createSheet("Data");
            var names = sheet.createRow(0);
            List.of("sku", "sum", "flag", "error")
                    .forEach(name ->
                            names.createCell(names.getPhysicalNumberOfCells()).setCellValue(name));
            var row = sheet.createRow(2);
            row.createCell(0).setCellFormula("\"P\"&1");
            row.createCell(1).setCellFormula("0.1+0.7");
            row.createCell(2).setCellValue(true);
            row.createCell(3).setCellErrorValue(FormulaError.NA);
            notes.getWorkbook().getCreationHelper().createFormulaEvaluator().evaluateAll();
        });

        assertThat(Read.of(KEYED, export("-", binary)).rows).containsExactly("sku=P1 sum=0.8 flag=TRUE error=#N/A");
        assertRefused("{}", export("-", binary), "input.sheet", "[One, Data]");
    }

    @Test
    void theTableWithTheRecordsIsFoundInALayout() {
        String table =
                "<table id=stock><tr><td colspan=2>Stock<tr><td>sku<td>name<tr><td> P1&nbsp;<td><b>Tap</b> &amp;<br>hose</table>";
        var export = export("in.html", "<p>Shop<table><tr><td>Menu<td>" + table + "</table>");

        assertThat(Read.of(KEYED, export).rows).containsExactly("sku=P1 name=Tap & hose");
        assertThat(Read.of("input: {sheet: stock}", export).rows).hasSize(1);
    }

    @Test
    void whatWouldBeReadInPartIsRefused() {
        assertRefused(KEYED, export("in.xls", "<html><body>Please sign in</body></html>"), "no sheet or table");
        assertRefused(
                KEYED,
                export("in.xls", "<table><tr><td>sku<td>bins<tr><td>P1<td><table><tr><td>7</table></table>"),
                "another table");
        assertRefused(KEYED, export("in.xls", "MIME-Version: 1.0\r\n"), "web archive");
    }

    @Test
    void entitiesAreNeverExpanded(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "secret");
        String doctype = "<!DOCTYPE x [<!ENTITY e SYSTEM '" + file.toUri() + "'>]>";

        assertRefused(
                "{}",
                export("in.xls", doctype + Workbooks.ML_START + Workbooks.mlRow(List.of("&e;")) + Workbooks.ML_END),
                "entity");
        assertThat(Read.rows("{}", "in.xls", doctype + "<table><tr><td>a<tr><td>&e;</table>"))
                .containsExactly("a=&e;");
    }
}
