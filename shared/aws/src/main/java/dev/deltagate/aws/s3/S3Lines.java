package dev.deltagate.aws.s3;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import java.nio.file.Path;
import java.util.List;

/**
 * Collects messages as JSON Lines in temporary space, and uploads them as one object on closing, if there are any.
 * Nothing is durable before then, so it suits duplicates, rejects and previews, but not changes that a ledger records.
 */
public final class S3Lines implements Sink, AutoCloseable {
    private static final String STREAM = "lines";
    private static final int BLOCK_BYTES = 256 << 10;

    private final S3Objects objects;
    private final S3Uri object;
    private final Spool spool = new LocalSpool(Path.of(System.getProperty("java.io.tmpdir")), BLOCK_BYTES);
    private long length;
    private boolean closed;

    public S3Lines(AwsClients aws, S3Uri object) {
        this.objects = new S3Objects(aws);
        this.object = object;
    }

    @Override
    public synchronized List<Refusal> publish(List<Message> messages, Runnable beforeCall) {
        var block = new Encoder();
        for (Message message : messages) {
            if (block.raw(message.body().array()).tag('\n').size() >= BLOCK_BYTES) {
                append(block);
            }
        }
        append(block);
        return List.of();
    }

    public S3Uri uri() {
        return object;
    }

    public synchronized boolean isEmpty() {
        return length == 0;
    }

    @Override
    public synchronized void close() {
        try (spool) {
            if (!closed && length > 0) {
                closed = true;
                Spool.Blocks blocks = spool.read(STREAM);
                objects.put(object, blocks.count(), blocks::get, length, "application/x-ndjson");
            }
        }
    }

    private void append(Encoder block) {
        if (block.size() > 0) {
            spool.append(STREAM, block.array(), block.size());
            length += block.size();
            block.resize(0);
        }
    }
}
