package dev.deltagate.formats;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the smallest workbooks, for what a spreadsheet program would not write. */
final class Workbooks {
    static final String SHEET = "xl/sheet.xml";
    static final String STRINGS = "xl/strings.xml";

    private Workbooks() {}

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
