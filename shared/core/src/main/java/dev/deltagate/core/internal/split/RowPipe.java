package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.source.RowWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Packs one part's rows into batches. From the second batch on, another thread consumes them, beside the parser. */
final class RowPipe implements RowWriter, AutoCloseable {
    private static final int BATCHES_AHEAD = 5;

    private final GivenFields given;
    private final BiConsumer<RowPipe, String> onPart;
    private final ObjLongConsumer<Columns> onHeader;
    private final Consumer<RowBatch> consumer;
    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    /** Each gives its batch back, empty, and starts only if the one before succeeded. */
    private final Deque<CompletableFuture<RowBatch>> handedOver = new ArrayDeque<>();

    private CompletableFuture<RowBatch> last = CompletableFuture.completedFuture(new RowBatch());
    private RowBatch batch = new RowBatch();

    private final Set<Long> totals = new LinkedHashSet<>();
    private long skipped;
    private boolean unfinished;
    private boolean counted;
    private String uri;

    RowPipe(
            String uri,
            GivenFields given,
            BiConsumer<RowPipe, String> onPart,
            ObjLongConsumer<Columns> onHeader,
            Consumer<RowBatch> consumer) {
        this.given = given;
        this.uri = uri;
        this.onPart = onPart;
        this.onHeader = onHeader;
        this.consumer = consumer;
    }

    @Override
    public void part(String file) {
        finish();
        onPart.accept(this, file);
        uri = file;
        totals.clear();
        unfinished = false;
        counted = false;
    }

    @Override
    public void header(Columns columns, long line) {
        onHeader.accept(given.extend(columns), line);
    }

    @Override
    public void cell(char[] chars, int offset, int length) {
        if (length == 0) {
            batch.cells.tag(Cells.EMPTY).tag(0);
        } else {
            Cells.writeText(batch.cells, chars, offset, length);
        }
    }

    @Override
    public void value(Value value) {
        Cells.write(batch.cells, value);
    }

    @Override
    public void end(Columns columns, long line) {
        add(given.complete(columns, batch.cells), line, null);
    }

    @Override
    public void discard() {
        batch.cells.resize(batch.rowStart());
    }

    @Override
    public void malformed(long line, String reason) {
        var cells = new ArrayList<Value>();
        for (var in = new Decoder(batch.cells.array(), batch.rowStart()); in.position() < batch.cells.size(); ) {
            cells.add(Cells.read(in));
        }
        discard();
        value(new Value.Items(cells));
        add(Columns.MALFORMED, line, reason);
    }

    @Override
    public void leftOut(Columns columns, long line) {
        add(given.complete(columns, batch.cells), line, RowBatch.LEFT_OUT);
    }

    @Override
    public void skipped(long lines) {
        skipped += lines;
    }

    @Override
    public void unfinished() {
        unfinished = true;
    }

    @Override
    public void counted() {
        counted = true;
    }

    @Override
    public void total(long records) {
        // Two that differ are enough to refuse the run.
        if (totals.size() < 2) {
            totals.add(records);
        }
    }

    long skipped() {
        return skipped;
    }

    SplitResult.Part result(int number, String source, Columns header, long rows) {
        return new SplitResult.Part(
                number, source, uri, header.names(), rows, unfinished, counted, List.copyOf(totals));
    }

    /** Consumes the last rows. */
    void finish() {
        await(last);
        consume(batch);
    }

    /** Waits for the other thread, which Lambda would otherwise freeze and resume in a later call. */
    @Override
    public void close() {
        last.handle((done, failure) -> true).join();
        worker.shutdown();
    }

    private void add(Columns columns, long line, @Nullable String problem) {
        if (batch.cells.size() - batch.rowStart() > Limits.RECORD_BYTES) {
            throw DeltagateException.limit(Parts.place(uri, line) + ": the record is larger than the limit of "
                    + (Limits.RECORD_BYTES >> 20) + " MiB; look for a quote that is never closed");
        }
        if (batch.add(columns, line, problem)) {
            handOver();
        }
    }

    private void handOver() {
        RowBatch full = batch;
        last = last.thenApplyAsync(earlier -> consume(full), worker);
        handedOver.add(last);
        batch = handedOver.size() > BATCHES_AHEAD ? await(handedOver.remove()) : new RowBatch();
    }

    private RowBatch consume(RowBatch full) {
        consumer.accept(full);
        return full.clear();
    }

    private static RowBatch await(CompletableFuture<RowBatch> consumed) {
        try {
            return consumed.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof DeltagateException known ? known : e;
        }
    }
}
