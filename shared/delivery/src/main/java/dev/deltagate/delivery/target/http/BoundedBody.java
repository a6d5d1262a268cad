package dev.deltagate.delivery.target.http;

import dev.deltagate.core.bytes.Bytes;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;

/** Collects an answer's body, and hangs up on one that is too long or too slow. The client's timeout ends at the headers. */
@SuppressWarnings("FutureReturnValueIgnored") // The client waits on the body itself.
final class BoundedBody implements HttpResponse.BodySubscriber<Optional<Bytes>> {
    static final int MOST_BYTES = 16 << 20;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CompletableFuture<Optional<Bytes>> body = new CompletableFuture<>();

    /** The body is empty if it was given up. */
    BoundedBody(long nanosLeft) {
        body.completeOnTimeout(Optional.empty(), nanosLeft, TimeUnit.NANOSECONDS);
    }

    @Override
    public CompletionStage<Optional<Bytes>> getBody() {
        return body;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        body.thenAccept(whole -> {
            if (whole.isEmpty()) {
                subscription.cancel();
            }
        });
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            var chunk = new byte[buffer.remaining()];
            buffer.get(chunk);
            bytes.writeBytes(chunk);
        }
        if (bytes.size() > MOST_BYTES) {
            body.complete(Optional.empty());
        }
    }

    @Override
    public void onError(Throwable failure) {
        body.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        body.complete(Optional.of(new Bytes(bytes.toByteArray())));
    }
}
