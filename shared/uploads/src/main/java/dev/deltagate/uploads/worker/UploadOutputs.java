package dev.deltagate.uploads.worker;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Lines;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Routes;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.uploads.queue.FeedLease;
import org.jspecify.annotations.Nullable;

/**
 * An upload's outputs: the feed's queues, for as long as the lease is held, and files beside the report for duplicates,
 * rejects and a dry run's changes. Closing uploads those.
 */
public final class UploadOutputs implements AutoCloseable {
    private final AwsClients aws;
    private final Outputs queues;
    private final FeedLease lease;
    private final S3Lines duplicates;
    private final S3Lines rejects;
    private final S3Lines preview;

    UploadOutputs(AwsClients aws, S3Uri folder, Outputs queues, FeedLease lease) {
        this.aws = aws;
        this.queues = queues;
        this.lease = lease;
        this.duplicates = new S3Lines(aws, folder.resolve("duplicates.jsonl"));
        this.rejects = new S3Lines(aws, folder.resolve("rejects.jsonl"));
        this.preview = new S3Lines(aws, folder.resolve("changes.jsonl"));
    }

    /** Resources whose run stops when the lease is lost, even one that sends nothing. */
    Resources resources(Spool spool, long deadline) {
        var outputs = new Routes(
                view -> leased(queues.changes(view)),
                view -> both(duplicates, queues.duplicates(view)),
                view -> both(rejects, queues.rejects(view)),
                new Routes(view -> preview, view -> duplicates, view -> rejects, Outputs.NONE));
        return Resources.of(outputs, spool)
                .until(deadline)
                .metered(aws.meter().fromNow())
                .showing((phase, more, total) -> lease.check());
    }

    @Override
    public void close() {
        try (duplicates;
                rejects) {
            preview.close();
        }
    }

    private Sink leased(Sink queue) {
        return (changes, beforeCall) -> queue.publish(changes, () -> {
            lease.check();
            beforeCall.run();
        });
    }

    private static Sink both(Sink file, @Nullable Sink queue) {
        return queue == null
                ? file
                : (rows, beforeCall) -> {
                    file.publish(rows, beforeCall);
                    return queue.publish(rows, beforeCall);
                };
    }
}
