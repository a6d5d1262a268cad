package dev.deltagate.delivery.target.http;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Bytes;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;

/** Makes one HTTP exchange at a time per thread, within a time limit. Thread-safe. */
public final class Transport {
    /** For a whole exchange. */
    public static final Duration TIMEOUT = Duration.ofSeconds(30);

    // It never repeats a write by itself, which would be a request without a permit. A redirect could carry off a
    // secret.
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(10))
            // Its callbacks only copy bytes, which costs less than handing them to another thread.
            .executor(Runnable::run)
            .build();

    private final Duration timeout;

    public Transport(Duration timeout) {
        this.timeout = timeout;
    }

    /** Throws {@code UNAVAILABLE} unless a whole answer comes. The error quotes neither the request nor the answer. */
    public TargetResponse send(TargetRequest request, Map<String, String> credential) {
        byte[] body = request.body().array();
        var http = HttpRequest.newBuilder(request.url())
                .timeout(timeout)
                .header("User-Agent", "deltagate")
                .method(
                        request.method(),
                        body.length == 0 ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body));
        request.headers().forEach(http::setHeader);
        credential.forEach(http::setHeader);
        long end = System.nanoTime() + timeout.toNanos();
        try {
            var response = client.send(http.build(), head -> new BoundedBody(end - System.nanoTime()));
            Bytes whole = response.body()
                    .orElseThrow(() -> failure("the answer did not end within " + timeout.toSeconds() + " s and "
                            + (BoundedBody.MOST_BYTES >> 20) + " MiB"));
            return new TargetResponse(response.statusCode(), response.headers(), whole);
        } catch (HttpTimeoutException e) {
            throw failure("no answer in time");
        } catch (IOException | IllegalArgumentException e) {
            throw failure("no answer (" + e.getClass().getSimpleName() + ")");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("delivery was interrupted");
        }
    }

    private static DeltagateException failure(String reason) {
        return DeltagateException.unavailable(reason, null);
    }
}
