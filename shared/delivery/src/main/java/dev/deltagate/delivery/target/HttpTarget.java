package dev.deltagate.delivery.target;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Scheduler;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The URL that takes the messages. Only its host is ever printed, since the rest may be a secret. Thread-safe. */
public final class HttpTarget {
    /** For a whole exchange. */
    public static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    // It never repeats a POST by itself, which would be a request without a permit.
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final URI uri;
    private final @Nullable Credential credential;
    private final Scheduler scheduler;

    public HttpTarget(String url, Optional<Credential> credential, Scheduler scheduler) {
        this.uri = parse(url);
        this.credential = credential.orElse(null);
        this.scheduler = scheduler;
        if (credential.isPresent()
                && !uri.getScheme().equalsIgnoreCase("https")
                && !LOOPBACK.matcher(host()).matches()) {
            throw DeltagateException.setup("the credential would travel to " + host() + " unencrypted; use https://");
        }
    }

    public String host() {
        return uri.getHost().toLowerCase(Locale.ROOT);
    }

    /** Throws now what the first request would: a credential that is missing or cannot be sent. */
    public void check() {
        request("check", new byte[0]);
    }

    /** Reads the credential, which may be slow or fail, and so is done before a permit is taken. */
    public HttpRequest request(String idempotencyKey, byte[] body) {
        var request = HttpRequest.newBuilder(uri)
                .header("Content-Type", "application/json")
                .header("User-Agent", "deltagate")
                .header("Idempotency-Key", idempotencyKey)
                .POST(BodyPublishers.ofByteArray(body));
        if (credential != null) {
            try {
                request.header(credential.header(), credential.value(scheduler.now()));
            } catch (IllegalArgumentException e) {
                throw DeltagateException.setup("the credential's header needs a plain name, such as X-Api-Key");
            }
        }
        return request.build();
    }

    public TargetAnswer send(HttpRequest request) {
        var exchange = client.sendAsync(request, BodyHandlers.discarding());
        try {
            var response = exchange.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            if (credential != null && TargetAnswer.blamesCredential(response.statusCode())) {
                credential.forget();
            }
            return TargetAnswer.of(response.statusCode(), response.headers(), scheduler.now());
        } catch (ExecutionException e) {
            return TargetAnswer.failed("no answer ("
                    + Optional.ofNullable(e.getCause()).orElse(e).getClass().getSimpleName() + ")");
        } catch (TimeoutException e) {
            return TargetAnswer.failed("no answer in " + TIMEOUT.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw DeltagateException.unavailable("delivery was interrupted", e);
        } finally {
            exchange.cancel(true);
        }
    }

    private static URI parse(String url) {
        URI parsed;
        try {
            parsed = HttpRequest.newBuilder(URI.create(url)).build().uri();
        } catch (IllegalArgumentException e) {
            throw DeltagateException.setup("the target is not a URL, such as https://api.example.com/changes");
        }
        if (parsed.getUserInfo() != null) {
            throw DeltagateException.setup("the target's URL holds a user name, which would not be sent; put"
                    + " \"Basic ...\" in " + Credential.VARIABLE + " or an SSM parameter");
        }
        return parsed;
    }
}
