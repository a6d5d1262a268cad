package dev.deltagate.aws.s3;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import dev.deltagate.core.spool.TempFile;
import java.util.List;

/**
 * Collects messages as JSON Lines in temporary space, and uploads them as one object on closing, if there are any.
 * Nothing is durable before then, so it suits duplicates, rejects and previews, but not changes that a ledger records.
 */
public final class S3Lines implements MessageSink, AutoCloseable {
    private final S3Objects objects;
    private final S3Uri object;
    private final TempFile lines = new TempFile();
    private boolean unsent;

    public S3Lines(AwsClients aws, S3Uri object) {
        this.objects = new S3Objects(aws);
        this.object = object;
    }

    @Override
    public synchronized List<Answer> send(List<Message> messages, Runnable beforeCall) {
        for (Message message : messages) {
            lines.append(message.body().array());
            lines.append(new byte[] {'\n'});
            unsent = true;
        }
        return Answer.allAccepted(messages);
    }

    @Override
    public synchronized void close() {
        try (lines) {
            if (unsent) {
                unsent = false;
                objects.put(object, lines::stream, lines.size(), "application/x-ndjson");
            }
        }
    }
}
