package dev.deltagate.uploads.worker;

import dev.deltagate.aws.s3.S3Lines;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.Upload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file run's outputs: the feed's queues, for as long as the turn is held, and files beside the report for duplicates,
 * rejects and a dry run's changes. Closing uploads those.
 */
public final class UploadOutputs implements Outputs, AutoCloseable {
    private final Site site;
    private final FeedLease turn;
    private final S3Lines duplicates;
    private final S3Lines rejects;
    private final S3Lines preview;

    public UploadOutputs(Site site, Upload upload, FeedLease turn) {
        this.site = site;
        this.turn = turn;
        S3Uri folder = site.reports(upload);
        this.duplicates = new S3Lines(site.aws(), folder.resolve("duplicates.jsonl"));
        this.rejects = new S3Lines(site.aws(), folder.resolve("rejects.jsonl"));
        this.preview = new S3Lines(site.aws(), folder.resolve("changes.jsonl"));
    }

    /** Resources whose run stops when the turn is lost, even one that sends nothing. */
    public Resources resources(Spool spool, long deadline) {
        return site.resources(this, spool, deadline).showing((phase, more, total) -> turn.check());
    }

    @Override
    public Sink changes(View view) {
        Sink queue = site.queues().changes(view);
        return (messages, beforeCall) -> queue.publish(messages, () -> {
            turn.check();
            beforeCall.run();
        });
    }

    @Override
    public Sink duplicates(View view) {
        return both(duplicates, site.queues().duplicates(view));
    }

    @Override
    public Sink rejects(View view) {
        return both(rejects, site.queues().rejects(view));
    }

    @Override
    public Outputs rehearsal() {
        return new Outputs() {
            @Override
            public Sink changes(View view) {
                return preview;
            }

            @Override
            public Sink duplicates(View view) {
                return duplicates;
            }

            @Override
            public Sink rejects(View view) {
                return rejects;
            }
        };
    }

    @Override
    public void close() {
        try (duplicates;
                rejects) {
            preview.close();
        }
    }

    private static Sink both(Sink file, @Nullable Sink queue) {
        return (messages, beforeCall) -> {
            file.publish(messages, beforeCall);
            return queue == null ? List.of() : queue.publish(messages, beforeCall);
        };
    }
}
