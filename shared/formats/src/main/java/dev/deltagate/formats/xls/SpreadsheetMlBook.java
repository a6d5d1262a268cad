package dev.deltagate.formats.xls;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.record.Numbers;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.sheet.Book;
import dev.deltagate.formats.sheet.CellFormat;
import dev.deltagate.formats.sheet.SheetRow;
import dev.deltagate.formats.xml.XmlCursor;
import dev.deltagate.formats.xml.XmlReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams the sheets of SpreadsheetML 2003, which Excel saves as "XML Spreadsheet". */
final class SpreadsheetMlBook {
    private static final int STYLES = 200_000;

    /** The formats that go by a name. Any other name shows a number as it is stored. */
    private static final Map<String, String> NAMED_FORMATS = Map.of(
            "Fixed", "0.00", "Standard", "0.00", "Currency", "0.00", "Euro Currency", "0.00", "General Date", "y h");

    private final ReadContext context;
    private final XmlCursor xml;
    private final Map<String, CellFormat> styles = new HashMap<>();

    private SpreadsheetMlBook(ReadContext context, XmlCursor xml) {
        this.context = context;
        this.xml = xml;
    }

    static void read(ReadContext context, InputStream in, Book.Sheets wanted) throws IOException {
        new SpreadsheetMlBook(context, new XmlCursor(context, XmlReader.decode(context, in))).readSheets(wanted);
    }

    private void readSheets(Book.Sheets wanted) throws IOException {
        String style = "";
        while (xml.nextElement()) {
            if (xml.name().equals("Style")) {
                style = attribute("ID");
                define(style, styles.getOrDefault(attribute("Parent"), CellFormat.GENERAL));
            } else if (xml.name().equals("NumberFormat")) {
                String code = attribute("Format");
                define(
                        style,
                        CellFormat.of(
                                code.matches("[A-Z][a-z]+([ /][A-Z][a-z]+)?")
                                        ? NAMED_FORMATS.getOrDefault(code, "")
                                        : code));
            } else if (xml.name().equals("Worksheet")) {
                readSheet(wanted.open(attribute("Name"), true));
            }
        }
    }

    private void define(String style, CellFormat format) {
        if (styles.size() >= STYLES) {
            throw context.limit(1, "the workbook has more than the limit of " + STYLES + " formats");
        }
        styles.put(style, format);
    }

    private void readSheet(Book.@Nullable Grid grid) throws IOException {
        while (xml.nextChild()) {
            if (grid != null && xml.name().equals("Table")) {
                readTable(grid);
            } else {
                xml.skip();
            }
        }
        if (grid != null) {
            grid.end();
        }
    }

    private void readTable(Book.Grid grid) throws IOException {
        long number = 0;
        boolean wanted = true;
        while (xml.nextChild()) {
            if (wanted && xml.name().equals("Row")) {
                number = Math.max(number + 1, count("Index"));
                int repeats = count("Span");
                wanted = grid.add(row(number, grid));
                number += repeats;
            } else {
                xml.skip();
            }
        }
    }

    private SheetRow row(long number, Book.Grid grid) throws IOException {
        var row = new SheetRow(context, number);
        for (int column = 0; xml.nextChild(); column++) {
            column = Math.max(column, count("Index") - 1);
            int across = count("MergeAcross");
            grid.merge(number, number + count("MergeDown"), column);
            row.set(column, cell(number, grid));
            column += across;
        }
        return row;
    }

    private String cell(long number, Book.Grid grid) throws IOException {
        CellFormat format = styles.getOrDefault(attribute("StyleID"), CellFormat.GENERAL);
        boolean formula = !attribute("Formula").isEmpty();
        String shown = null;
        while (xml.nextChild()) {
            if (xml.name().equals("Data")) {
                String type = attribute("Type");
                var text = new StringBuilder();
                addText(text);
                shown = show(type, text.toString(), format);
            } else {
                xml.skip();
            }
        }
        if (shown == null && formula) {
            grid.fault(
                    context.refuse(number, "a formula has no stored result; open the workbook in Excel and save it"));
        }
        return requireNonNullElse(shown, "");
    }

    /** Rich text is marked up as in HTML. */
    private void addText(StringBuilder to) throws IOException {
        while (xml.textUpToChild(to)) {
            addText(to);
        }
    }

    private static String show(String type, String stored, CellFormat format) {
        return switch (type) {
            case "Number" -> Numbers.parse(stored.strip()) == null ? stored : format.show(stored, false);
            case "Boolean" -> stored.equals("1") ? "TRUE" : stored.equals("0") ? "FALSE" : stored;
            case "DateTime" -> moment(stored.replaceFirst("\\.0+$", ""), format);
            default -> stored;
        };
    }

    /** A time alone is stored on the day before the calendar starts, and a date alone at midnight. */
    private static String moment(String stored, CellFormat format) {
        if (stored.startsWith("1899-12-31T")) {
            return stored.substring(stored.indexOf('T') + 1);
        }
        return format.kind() == CellFormat.Kind.DATE_TIME ? stored : stored.replaceFirst("T00:00:00$", "");
    }

    private int count(String name) {
        String digits = attribute(name).strip();
        if (!digits.matches("\\d{0,8}")) {
            throw context.refuse("the workbook is damaged: its " + name + " is not a number");
        }
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }

    private String attribute(String name) {
        return requireNonNullElse(xml.attribute(name), "");
    }
}
