package dev.deltagate.formats.xlsx;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.ZipArchive;
import dev.deltagate.formats.table.Header;
import dev.deltagate.formats.table.TableAssembler;
import dev.deltagate.formats.table.TopRow;
import dev.deltagate.formats.xlsx.SheetRows.Cells;
import dev.deltagate.formats.xlsx.Workbook.Sheet;
import dev.deltagate.formats.xml.XmlCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Picks a workbook's sheet, and reads it as the same table in CSV would be read. */
public final class XlsxReader {
    private final ReadContext context;
    private final Workbook workbook;
    private char[] chars = new char[1024];

    private XlsxReader(ReadContext context, Workbook workbook) {
        this.context = context;
        this.workbook = workbook;
    }

    public static void read(ReadContext context, ZipArchive zip) throws IOException {
        try (var workbook = new Workbook(context, zip)) {
            workbook.load();
            var reader = new XlsxReader(context, workbook);
            String given = context.input().sheet();
            workbook.read((given == null ? reader.choose() : reader.named(given)).part(), reader::readSheet);
        }
    }

    private Sheet named(String given) {
        List<Sheet> sheets = workbook.sheets();
        for (Sheet sheet : sheets) {
            if (sheet.name().strip().equalsIgnoreCase(given.strip())) {
                return sheet;
            }
        }
        int number = given.matches("\\d{1,6}") ? Integer.parseInt(given) : 0;
        if (number < 1 || number > sheets.size()) {
            throw context.refuse("input.sheet is \"" + given + "\", but the sheets are " + names(sheets));
        }
        return sheets.get(number - 1);
    }

    /** The one visible sheet with data or, of several, the one whose header has most of the feed's fields. */
    private Sheet choose() throws IOException {
        List<Sheet> visible = workbook.sheets().stream().filter(Sheet::visible).toList();
        var byMatches = new TreeMap<Integer, List<Sheet>>();
        for (Sheet sheet : visible.size() > 1 ? visible : List.<Sheet>of()) {
            workbook.read(sheet.part(), xml -> {
                List<Cells> top = top(new SheetRows(context, workbook, xml));
                if (!top.isEmpty()) {
                    byMatches
                            .computeIfAbsent(header(top).matches(), n -> new ArrayList<>())
                            .add(sheet);
                }
            });
        }
        if (byMatches.isEmpty()) {
            return (visible.isEmpty() ? workbook.sheets() : visible).get(0);
        }
        List<Sheet> best = byMatches.lastEntry().getValue();
        if (best.size() > 1) {
            context.detected().sheets = names(best);
            throw context.refuse("several sheets could hold the records; set input.sheet to one of " + names(best));
        }
        return best.get(0);
    }

    private void readSheet(XmlCursor xml) throws IOException {
        var rows = new SheetRows(context, workbook, xml);
        List<Cells> top = top(rows);
        TableAssembler table = null;
        if (!top.isEmpty()) {
            Header header = header(top);
            table = new TableAssembler(context, header);
            for (Cells row : top.subList(top.size() - header.body().size(), top.size())) {
                addCells(row, table);
                table.endRow(row.number());
            }
            for (Cells row = rows.next(); row != null; row = rows.next()) {
                addCells(row, table);
                table.endRow(row.number());
            }
        }
        context.rows().skipped(rows.titles() + rows.lastRows().size());
        finish(new ArrayList<>(rows.lastRows()), table);
    }

    private void finish(List<Cells> lastRows, @Nullable TableAssembler table) {
        long count = table == null ? 0 : table.finish();
        if (context.input().trailer() != null && !lastRows.isEmpty()) {
            Cells trailer = lastRows.remove(lastRows.size() - 1);
            context.proofs().trailer(context, String.join(",", trailer.texts()), trailer.number(), count);
        }
        if (table != null) {
            for (Cells row : lastRows) {
                addCells(row, table);
                table.leaveOut(row.number());
            }
        }
    }

    private void addCells(Cells row, TableAssembler table) {
        for (String text : row.texts()) {
            if (text.length() > chars.length) {
                chars = new char[text.length()];
            }
            text.getChars(0, text.length(), chars, 0);
            table.cell(chars, 0, text.length(), row.number());
        }
        table.pad(row.number());
    }

    private static List<Cells> top(SheetRows rows) throws IOException {
        var top = new ArrayList<Cells>();
        for (long characters = 0; top.size() < TopRow.SAMPLE && characters < Limits.RECORD_BYTES; ) {
            Cells row = rows.next();
            if (row == null) {
                break;
            }
            top.add(row);
            characters += row.characters();
        }
        return top;
    }

    /** A sheet stores no empty cells, so rows are padded as a saved CSV's would be. */
    private Header header(List<Cells> top) {
        int width = top.stream().mapToInt(row -> row.texts().size()).max().orElse(0);
        var sample = new ArrayList<TopRow>();
        for (Cells row : top) {
            var cells = new ArrayList<>(row.texts().stream().map(TopRow::clean).toList());
            while (cells.size() < width) {
                cells.add("");
            }
            sample.add(new TopRow(row.number(), cells));
        }
        return Header.of(context, sample);
    }

    private static List<String> names(List<Sheet> sheets) {
        return sheets.stream().map(Sheet::name).toList();
    }
}
