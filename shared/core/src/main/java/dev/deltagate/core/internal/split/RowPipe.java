package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.runtime.Worker;
import dev.deltagate.core.source.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Packs one part's rows into batches. From the second batch on, another thread consumes them, beside the parser. */
final class RowPipe implements RowWriter, AutoCloseable {
    private static final int SPARE_BATCHES = 5;
    private static final Columns MALFORMED = new Columns(List.of("cells"));

    private final String uri;
    private final ObjLongConsumer<Columns> onHeader;
    private final Consumer<RowBatch> consumer;
    private final BlockingQueue<Handoff> full = new LinkedBlockingQueue<>();
    private final BlockingQueue<Handoff> free = new LinkedBlockingQueue<>();
    private RowBatch batch = new RowBatch();
    private @Nullable Worker worker;

    RowPipe(String uri, ObjLongConsumer<Columns> onHeader, Consumer<RowBatch> consumer) {
        this.uri = uri;
        this.onHeader = onHeader;
        this.consumer = consumer;
    }

    @Override
    public void header(Columns columns, long line) {
        onHeader.accept(columns, line);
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
        add(columns, line, null);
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
        add(MALFORMED, line, reason);
    }

    /** Consumes the last rows. */
    void finish() {
        close();
        if (worker != null) {
            worker.rethrow();
        }
        consumer.accept(batch);
    }

    @Override
    public void close() {
        if (worker != null) {
            full.add(Handoff.END);
            worker.await();
        }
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
        if (worker == null) {
            for (int i = 0; i < SPARE_BATCHES; i++) {
                free.add(new Handoff(new RowBatch()));
            }
            worker = new Worker(this::consume);
        }
        full.add(new Handoff(batch));
        RowBatch next = take(free);
        if (next == null) {
            worker.await();
            worker.rethrow();
        } else {
            batch = next;
        }
    }

    private void consume() {
        try {
            for (RowBatch next = take(full); next != null; next = take(full)) {
                consumer.accept(next);
                free.add(new Handoff(next.clear()));
            }
        } finally {
            free.add(Handoff.END);
        }
    }

    private static @Nullable RowBatch take(BlockingQueue<Handoff> queue) {
        try {
            return queue.take().batch();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw DeltagateException.unavailable("the run was interrupted", e);
        }
    }

    /** A batch, or word that the other side has stopped. */
    private record Handoff(@Nullable RowBatch batch) {
        static final Handoff END = new Handoff(null);
    }
}
