package dev.deltagate.formats.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.sheet.Book;
import dev.deltagate.formats.sheet.SheetRow;
import dev.deltagate.formats.xml.XmlCursor;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a sheet's cells into text. The size that a sheet declares is never consulted. */
final class SheetCells {
    private static final Pattern RANGE =
            Pattern.compile("([A-Z]{1,3})(\\d{1,9}):[A-Z]{1,3}(\\d{1,9})", Pattern.CASE_INSENSITIVE);

    private final ReadContext context;
    private final Workbook workbook;
    private final XmlCursor xml;
    private final StringBuilder value = new StringBuilder();
    private final StringBuilder inline = new StringBuilder();
    private long number;

    SheetCells(ReadContext context, Workbook workbook, XmlCursor xml) {
        this.context = context;
        this.workbook = workbook;
        this.xml = xml;
    }

    void writeTo(Book.Grid grid) throws IOException {
        boolean wanted = true;
        while (wanted && xml.nextElement()) {
            if (xml.name().equals("row")) {
                wanted = grid.add(row());
            } else if (xml.name().equals("mergeCell")) {
                Matcher range = RANGE.matcher(
                        requireNonNullElse(xml.attribute("ref"), "").replace("$", ""));
                if (range.matches()) {
                    grid.merge(Long.parseLong(range.group(2)), Long.parseLong(range.group(3)), column(range.group(1)));
                }
            }
        }
    }

    private SheetRow row() throws IOException {
        try {
            String given = xml.attribute("r");
            // Rows are told apart by their numbers, so those must rise.
            number = Math.max(number + 1, given == null ? 0 : Integer.parseInt(given));
            var row = new SheetRow(context, number);
            for (int column = 0; xml.nextChild(); column++) {
                String address = xml.attribute("r");
                column = address == null ? column : column(address);
                row.set(column, cell());
            }
            return row;
        } catch (IllegalArgumentException e) {
            throw context.refuse(number, "the workbook is damaged: a cell does not hold what its type says");
        }
    }

    private static int column(String address) {
        int column = 0;
        for (int i = 0; i < Math.min(address.length(), 4) && address.charAt(i) >= 'A'; i++) {
            column = column * 26 + Character.toUpperCase(address.charAt(i)) - 'A' + 1;
        }
        if (column == 0) {
            throw new IllegalArgumentException();
        }
        return column - 1;
    }

    private String cell() throws IOException {
        String type = requireNonNullElse(xml.attribute("t"), "n");
        String style = requireNonNullElse(xml.attribute("s"), "").strip();
        boolean formula = false;
        value.setLength(0);
        inline.setLength(0);
        while (xml.nextChild()) {
            formula |= xml.name().equals("f");
            switch (xml.name()) {
                case "v" -> SharedStrings.plainText(xml, value);
                case "is" -> SharedStrings.richText(xml, inline);
                default -> xml.skip();
            }
        }
        // Some writers store both, and the type says which one is shown.
        StringBuilder text = value.isEmpty() || (type.equals("inlineStr") && !inline.isEmpty()) ? inline : value;
        if (text.isEmpty() && formula && !type.equals("str")) {
            throw context.refuse(number, "a formula has no stored result; open the workbook in Excel and save it");
        }
        return text.isEmpty() ? "" : show(type, style, text.toString());
    }

    private String show(String type, String style, String stored) {
        return switch (type) {
            case "s" -> workbook.sharedText(Integer.parseInt(stored.strip()));
            case "n", "" -> workbook.number(stored, style.isEmpty() ? 0 : Integer.parseInt(style));
            case "b" -> stored.equals("1") || stored.equals("true") ? "TRUE" : "FALSE";
            default -> SharedStrings.unescape(stored);
        };
    }
}
