package dev.deltagate.formats.xlsx;

import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.ZipArchive;
import dev.deltagate.formats.sheet.Book;
import dev.deltagate.formats.sheet.SheetReader;
import java.io.IOException;

/** Reads an .xlsx workbook. */
public final class XlsxReader {
    private XlsxReader() {}

    public static void read(ReadContext context, ZipArchive zip) throws IOException {
        try (var workbook = new Workbook(context, zip)) {
            workbook.load();
            SheetReader.read(context, sheets -> {
                for (Workbook.Sheet sheet : workbook.sheets()) {
                    Book.Grid grid = sheets.open(sheet.name(), sheet.visible());
                    if (grid != null) {
                        workbook.read(sheet.part(), xml -> new SheetCells(context, workbook, xml).writeTo(grid));
                        grid.end();
                    }
                }
            });
        }
    }
}
