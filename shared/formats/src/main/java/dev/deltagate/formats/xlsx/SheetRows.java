package dev.deltagate.formats.xlsx;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.xml.XmlCursor;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sheet's rows that are not empty or skipped, as text. The size that a sheet declares is never consulted. */
final class SheetRows {
    private final ReadContext context;
    private final Workbook workbook;
    private final XmlCursor xml;
    private final StringBuilder text = new StringBuilder();
    private final Deque<Cells> trailer = new ArrayDeque<>();
    private long number;
    private long titles;

    /** A row up to its last value. */
    record Cells(long number, List<String> texts, long characters) {}

    SheetRows(ReadContext context, Workbook workbook, XmlCursor xml) {
        this.context = context;
        this.workbook = workbook;
        this.xml = xml;
    }

    @Nullable
    Cells next() throws IOException {
        while (trailer.size() <= context.input().lastLines()) {
            if (!xml.nextElement()) {
                return null;
            }
            if (xml.name().equals("row")) {
                Cells row = row();
                boolean filled = !row.texts.stream().allMatch(String::isBlank);
                if (filled && number > context.input().skipFirst()) {
                    trailer.add(row);
                } else if (filled) {
                    titles++;
                }
            }
        }
        return trailer.remove();
    }

    /** How many rows {@code skip-first} has left out that were not empty. */
    long titles() {
        return titles;
    }

    /** The rows that {@code skip-last} and {@code trailer} cover, once the others have been read. */
    List<Cells> lastRows() {
        return List.copyOf(trailer);
    }

    private Cells row() throws IOException {
        var texts = new ArrayList<String>();
        long characters = 0;
        try {
            String given = xml.attribute("r");
            number = given == null ? number + 1 : Long.parseLong(given);
            for (int column = 0; xml.nextChild(); column++) {
                String address = xml.attribute("r");
                column = address == null ? column : column(address);
                String cell = cell();
                characters += cell.length();
                if (characters > Limits.RECORD_BYTES || column >= Limits.COLUMNS) {
                    throw context.rowTooLarge(number);
                }
                if (!cell.isEmpty()) {
                    while (texts.size() <= column) {
                        texts.add("");
                    }
                    texts.set(column, cell);
                }
            }
        } catch (IllegalArgumentException e) {
            throw context.refuse(number, "the workbook is damaged: a cell does not hold what its type says");
        }
        return new Cells(number, texts, characters);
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
        String type = Objects.requireNonNullElse(xml.attribute("t"), "n");
        String style = xml.attribute("s");
        boolean formula = false;
        text.setLength(0);
        while (xml.nextChild()) {
            formula |= xml.name().equals("f");
            switch (xml.name()) {
                case "v" -> SharedStrings.plainText(xml, text);
                case "is" -> SharedStrings.richText(xml, text);
                default -> xml.skip();
            }
        }
        if (text.isEmpty() && formula && !type.equals("str")) {
            throw context.refuse(number, "a formula has no stored result; open the workbook in Excel and save it");
        }
        return text.isEmpty() ? "" : show(type, style, text.toString());
    }

    private String show(String type, @Nullable String style, String stored) {
        return switch (type) {
            case "s" -> workbook.sharedText(Integer.parseInt(stored.strip()));
            case "n" -> workbook.number(stored, style == null ? 0 : Integer.parseInt(style));
            case "b" -> stored.equals("1") || stored.equals("true") ? "TRUE" : "FALSE";
            default -> SharedStrings.unescape(stored);
        };
    }
}
