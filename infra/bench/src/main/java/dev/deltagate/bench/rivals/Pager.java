package dev.deltagate.bench.rivals;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Hasher;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.source.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import software.amazon.awssdk.core.SdkBytes;

/** Digests a clean table's rows, and hands them on in pages. */
final class Pager implements RowWriter {
    private final Consumer<List<Product>> pages;
    private final Hasher hasher = new Hasher(View.Hash.SHA256);
    private final List<Product> page = new ArrayList<>();
    private final List<String> cells = new ArrayList<>();

    Pager(Consumer<List<Product>> pages) {
        this.pages = pages;
    }

    void flush() {
        if (!page.isEmpty()) {
            pages.accept(List.copyOf(page));
            page.clear();
        }
    }

    @Override
    public void header(Columns columns, long line) {}

    @Override
    public void cell(char[] chars, int offset, int length) {
        cells.add(new String(chars, offset, length));
    }

    @Override
    public void value(Value value) {
        cells.add(value instanceof Value.Text text ? text.text() : "");
    }

    @Override
    public void end(Columns columns, long line) {
        cells.forEach(hasher.start()::text);
        page.add(new Product(columns.names(), List.copyOf(cells), SdkBytes.fromByteArrayUnsafe(hasher.finish())));
        cells.clear();
        if (page.size() == Baseline.PAGE) {
            flush();
        }
    }

    @Override
    public void discard() {
        cells.clear();
    }

    @Override
    public void malformed(long line, String reason) {
        throw new IllegalStateException("line " + line + ": " + reason);
    }
}
