package dev.deltagate.formats.sheet;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.spool.TempFile;
import dev.deltagate.formats.io.ReadContext;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A sheet's rows, kept on disk, because a workbook lists its merged cells only after them. */
final class SpooledSheet implements Book.Grid, AutoCloseable {
    private final ReadContext context;
    private final TempFile file = new TempFile();
    private final Encoder encoded = new Encoder();
    private final MergedCells merged;
    private final List<SheetRow> lastRows = new ArrayList<>();
    private long titles;
    private long spooled;

    SpooledSheet(ReadContext context) {
        this.context = context;
        merged = new MergedCells(context);
    }

    @Override
    public boolean add(SheetRow row) {
        if (row.isBlank()) {
            return true;
        }
        if (row.number() <= context.input().skipFirst()) {
            titles++;
            return true;
        }
        lastRows.add(row);
        if (lastRows.size() > context.input().lastLines()) {
            write(lastRows.remove(0));
        }
        return true;
    }

    @Override
    public void merge(long firstRow, long lastRow, int column) {
        merged.add(firstRow, lastRow, column);
    }

    @Override
    public void fault(DeltagateException error) {
        throw error;
    }

    private void write(SheetRow row) {
        encoded.resize(0).number(row.number());
        row.texts().forEach(text -> Cells.writeText(encoded, text));
        file.append(ByteBuffer.allocate(Integer.BYTES).putInt(encoded.size()).array());
        file.append(encoded.toArray());
        spooled++;
        if (file.size() > Limits.FILE_BYTES) {
            throw context.limit(
                    row.number(), "the sheet's text is past the limit of " + (Limits.FILE_BYTES >> 30) + " GiB");
        }
    }

    /** Goes through the rows that are not empty or left out, for as long as the visitor returns true. */
    void replay(Predicate<SheetRow> visitor) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(file.stream(), 1 << 16));
        boolean wanted = true;
        for (long left = spooled; left > 0 && wanted; left--) {
            var cells = new Decoder(in.readNBytes(in.readInt()));
            var row = new SheetRow(context, cells.number());
            for (int column = 0; cells.hasMore(); column++) {
                row.set(column, ((Value.Text) Cells.read(cells)).text());
            }
            wanted = visitor.test(row);
        }
    }

    MergedCells merged() {
        return merged;
    }

    /** How many rows {@code skip-first} has left out that were not empty. */
    long titles() {
        return titles;
    }

    /** The rows that {@code skip-last} and {@code trailer} cover. */
    List<SheetRow> lastRows() {
        return List.copyOf(lastRows);
    }

    @Override
    public void close() {
        file.close();
    }
}
