package dev.deltagate.cli.serve;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Bounds the memory that the requests under way may take together. Thread-safe. */
final class BodyBudget {
    /** A page is held several times over: as bytes, as text, in the spool and as messages. */
    private static final int HEAP_PER_BODY_BYTE = 16;

    /** The most that deflate can expand. */
    private static final int GZIP_RATIO = 1032;

    private static final int CHUNK = 16 << 10;

    private final int capacity =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / HEAP_PER_BODY_BYTE);
    private final Semaphore free = new Semaphore(capacity);

    /** One request's part of the budget, until it is closed. */
    final class Share implements AutoCloseable {
        private int held;

        /** Empty if there is no room now. Bytes count as they arrive, so a stalled client holds only what it sent. */
        Optional<Bytes> read(InputStream in, boolean packed) throws IOException {
            var body = new ByteArrayOutputStream();
            byte[] chunk = new byte[CHUNK];
            for (int count; body.size() <= Limits.PAGE_BYTES && (count = in.read(chunk)) >= 0; ) {
                body.write(chunk, 0, count);
                if (!growTo(body.size())) {
                    return Optional.empty();
                }
            }
            boolean fits = !packed || growTo(Math.min(Limits.PAGE_BYTES, (long) body.size() * GZIP_RATIO));
            return fits ? Optional.of(new Bytes(body.toByteArray())) : Optional.empty();
        }

        /** No request needs the whole budget, so any page gets its turn, and small ones pass beside it. */
        private boolean growTo(long bytes) {
            int more = Math.max(0, (int) Math.min(bytes, capacity / 4 * 3L) - held);
            boolean granted = free.tryAcquire(more);
            held += granted ? more : 0;
            return granted;
        }

        @Override
        public void close() {
            free.release(held);
        }
    }
}
