package dev.deltagate.aws.client;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Backoff;
import dev.deltagate.core.runtime.Scheduler;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;

/** One piece of work's patience with a busy service, for one thread. It lasts for as long as there is progress. */
public final class AwsRetry {
    private static final long PATIENCE_MILLIS = 120_000;
    private static final Backoff BACKOFF = new Backoff(50, 4_000);

    private final Scheduler scheduler;
    private final String resource;
    private int pauses;
    private long waited;
    private boolean timedOut;

    public AwsRetry(Scheduler scheduler, String resource) {
        this.scheduler = scheduler;
        this.resource = resource;
    }

    /** Repeats a request while it is throttled, and once after a timeout, which is mostly one dead connection. */
    <T> T call(Supplier<T> request) {
        while (true) {
            try {
                return request.get();
            } catch (SdkException e) {
                if (e instanceof ApiCallTimeoutException && !timedOut) {
                    timedOut = true;
                } else if (AwsErrors.throttled(e)) {
                    pause();
                } else {
                    throw AwsErrors.translate(resource, e);
                }
            }
        }
    }

    /** Repeats a batch request, which returns what it left undone, until nothing is left. */
    public <T> void finish(List<T> batch, UnaryOperator<List<T>> request) {
        List<T> left = batch;
        while (true) {
            List<T> asked = left;
            left = call(() -> request.apply(asked));
            if (left.isEmpty()) {
                return;
            }
            if (left.size() < asked.size()) {
                waited = 0;
            }
            pause();
        }
    }

    private void pause() {
        if (waited >= PATIENCE_MILLIS) {
            throw DeltagateException.unavailable(
                    resource + " took no work for " + PATIENCE_MILLIS / 1000
                            + " s; if it is throttled, raise its capacity. It is safe to try again",
                    null);
        }
        waited += BACKOFF.sleep(scheduler, pauses++);
    }
}
