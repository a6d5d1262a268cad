package dev.deltagate.formats;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** Makes the smallest workbooks, for what a spreadsheet program would not write. */
final class Workbooks {
    static final String SHEET = "xl/sheet.xml";
    static final String STRINGS = "xl/strings.xml";

    static final String ML_START =
            "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet' xmlns:ss='urn:schemas-microsoft-com:office:spreadsheet'><Worksheet ss:Name='One'><Table>";
    static final String ML_END = "</Table></Worksheet></Workbook>";

    private Workbooks() {}

    /** A row of SpreadsheetML 2003, from cells that are already escaped. */
    static String mlRow(List<String> cells) {
        return cells.stream()
                .map(cell -> "<Cell><Data ss:Type='String'>" + cell + "</Data></Cell>")
                .collect(Collectors.joining("", "<Row>", "</Row>\n"));
    }

    /** An Excel 97 workbook of texts, with whatever else is then done to its sheet. */
    static byte[] excel97(List<List<String>> rows, Consumer<HSSFSheet> more) throws IOException {
        try (var workbook = new HSSFWorkbook()) {
            HSSFSheet sheet = workbook.createSheet("One");
            for (List<String> cells : rows) {
                var row = sheet.createRow(sheet.getPhysicalNumberOfRows());
                cells.forEach(
                        cell -> row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell));
            }
            more.accept(sheet);
            var bytes = new ByteArrayOutputStream();
            workbook.write(bytes);
            return bytes.toByteArray();
        }
    }

    static Map<String, String> frame() {
        return Map.of(
                "[Content_Types].xml", "<Types/>",
                "_rels/.rels", "<R><Relationship Type='x/officeDocument' Target='xl/workbook.xml'/></R>",
                "xl/workbook.xml", "<workbook xmlns:r='r'><sheets><sheet name='One' r:id='1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<R><Relationship Id='1' Type='x/worksheet' Target='/xl/sheet.xml'/>"
                                + "<Relationship Id='2' Type='x/sharedStrings' Target='strings.xml'/></R>");
    }

    /** A sheet of inline texts, from rows whose cells are separated by commas. */
    static Export withRows(String... rows) {
        return withSheet("<w><sheetData>" + rows(rows) + "</sheetData></w>");
    }

    static String rows(String... rows) {
        return Stream.of(rows)
                .map(row -> "<row><c t='str'><v>" + row.replace(",", "</v></c><c t='str'><v>") + "</v></c></row>")
                .collect(Collectors.joining());
    }

    static Export withSheet(String xml) {
        var parts = new HashMap<>(frame());
        parts.put(SHEET, xml);
        return Read.export("in.xlsx", Packed.zip(parts));
    }
}
