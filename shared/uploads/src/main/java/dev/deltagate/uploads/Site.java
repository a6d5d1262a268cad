package dev.deltagate.uploads;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.uploads.inbox.ObjectVersion;
import dev.deltagate.uploads.inbox.UploadReader;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.queue.UploadSettings;

/**
 * All that a function lends to the handling of files.
 *
 * @param queues the feeds' queues
 */
public record Site(
        AwsClients aws,
        Stack stack,
        Engine engine,
        Documents documents,
        S3Feeds feeds,
        Outputs queues,
        UploadReader readers,
        UploadObserver watcher,
        UploadSettings pace) {

    public Scheduler scheduler() {
        return aws.scheduler();
    }

    public long now() {
        return scheduler().now();
    }

    public UploadQueue line() {
        return new UploadQueue(documents, scheduler());
    }

    public S3Objects objects() {
        return new S3Objects(aws);
    }

    public S3Uri reports(Upload upload) {
        return stack.reports(upload.feed(), upload.run());
    }

    public Source source(ObjectVersion part) {
        return readers.file(part.uri().toString(), part.fileName(), () -> part.open(aws));
    }

    /** Metered from now. */
    public Resources resources(Outputs outputs, Spool spool, long deadline) {
        Usage mark = aws.meter().mark();
        return Resources.of(outputs, spool)
                .until(deadline)
                .metered(() -> aws.meter().since(mark));
    }

    /** The feed file for an upload. One that has none yet waits for it, for as long as the upload is not deleted. */
    public String settings(Upload upload) {
        try {
            return feeds.text(upload.feed());
        } catch (DeltagateException e) {
            if (e.kind() != Kind.NOT_FOUND) {
                throw e;
            }
            objects().describe(upload.object().uri());
            throw DeltagateException.setup(
                    e.getMessage() + ", or delete " + upload.object().uri());
        }
    }
}
