package dev.deltagate.formats.sheet;

import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.table.HeaderSearch;
import dev.deltagate.formats.table.TableAssembler;
import dev.deltagate.formats.table.TopRow;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads one sheet of a book as the same table in CSV would be read. */
public final class SheetReader {
    private final ReadContext context;
    private final SpooledSheet sheet;
    private char[] chars = new char[1024];

    private SheetReader(ReadContext context, SpooledSheet sheet) {
        this.context = context;
        this.sheet = sheet;
    }

    public static void read(ReadContext context, Book book) throws IOException {
        int chosen = SheetChoice.of(context, book);
        var index = new AtomicInteger();
        try (var sheet = new SpooledSheet(context)) {
            book.read((name, visible) -> index.getAndIncrement() == chosen ? sheet : null);
            new SheetReader(context, sheet).read();
        }
    }

    private void read() throws IOException {
        var top = new SheetTop(context);
        sheet.replay(top::add);
        List<TopRow> sample = top.sample();
        long count = sample.isEmpty()
                ? 0
                : readTable(new TableAssembler(context, HeaderSearch.find(context, sample), sample));
        List<SheetRow> last = sheet.lastRows();
        context.rows().skipped(sheet.titles() + last.size());
        if (context.input().trailer() != null && !last.isEmpty()) {
            SheetRow trailer = last.get(last.size() - 1);
            context.proofs().trailer(context, String.join(",", trailer.texts()), trailer.number(), count);
        }
    }

    /** Returns how many rows it has. */
    private long readTable(TableAssembler table) throws IOException {
        sheet.replay(row -> {
            if (row.number() > table.headerLine()) {
                addCells(row, table);
                table.endRow(row.number());
            }
            return true;
        });
        long count = table.finish();
        List<SheetRow> last = sheet.lastRows();
        for (SheetRow row : last.subList(0, last.size() - (context.input().trailer() == null ? 0 : 1))) {
            addCells(row, table);
            table.leaveOut(row.number());
        }
        return count;
    }

    private void addCells(SheetRow row, TableAssembler table) {
        sheet.merged().fill(row);
        for (String text : row.texts()) {
            if (text.length() > chars.length) {
                chars = new char[text.length()];
            }
            text.getChars(0, text.length(), chars, 0);
            table.cell(chars, 0, text.length(), row.number());
        }
        table.pad(row.number());
    }
}
