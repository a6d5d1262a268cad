package dev.deltagate.uploads.workflow;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.worker.Failure;
import java.util.function.Supplier;

/** Keeps what Step Functions sees of a failure to the two error names, with no text from a library or a record. */
public record TaskErrors(AwsClients aws, Stack stack, UploadObserver observer) {
    private static final String FILED = "the reason may quote the input, so it is kept in ";

    <T> T naming(String doing, Supplier<T> task) {
        try {
            return task.get();
        } catch (RuntimeException | VirtualMachineError e) {
            observer.trouble(doing, e);
            throw filed(Failure.of(e)).toException();
        }
    }

    /** Undoes {@link #filed}, for the run's report. */
    Failure retrieved(Failure failure) {
        if (!failure.reason().startsWith(FILED)) {
            return failure;
        }
        return new S3Objects(aws)
                .text(S3Uri.parse(failure.reason().substring(FILED.length())))
                .map(text -> new Failure(failure.kind(), text, false))
                .orElse(failure);
    }

    /** Swaps a reason that may not be logged for the place in the data bucket where it can be read. */
    private Failure filed(Failure failure) {
        if (failure.loggable()) {
            return failure;
        }
        S3Uri folder = stack.reports("_errors", Long.toHexString(aws.scheduler().random()));
        try {
            new S3Objects(aws).put(folder.resolve("reason.txt"), failure.reason(), "text/plain; charset=utf-8");
            return new Failure(failure.kind(), FILED + folder.resolve("reason.txt"));
        } catch (DeltagateException e) {
            observer.trouble("keeping the reason of a failure", e);
            return Failure.of(e);
        }
    }
}
