package dev.deltagate.delivery.target.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import dev.deltagate.core.bytes.Bytes;
import java.net.http.HttpHeaders;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** A whole answer. Its body may quote records and secrets. */
public record TargetResponse(int status, HttpHeaders headers, Bytes body) {
    private static final long LONGEST_WAIT_MILLIS = 24 * 3_600_000L;

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public boolean blamesCredential() {
        return status == 401 || status == 403;
    }

    public String text() {
        return new String(body.array(), UTF_8);
    }

    /** How long it asks to be left alone, up to a day. A date is measured by the target's own clock, if it shows it. */
    public Optional<Long> retryAfterMillis() {
        return headers.firstValue("Retry-After")
                .flatMap(this::millis)
                .map(millis -> Math.max(0, Math.min(millis, LONGEST_WAIT_MILLIS)));
    }

    @Override
    public String toString() {
        return "HTTP " + status;
    }

    private Optional<Long> millis(String retryAfter) {
        if (retryAfter.matches("\\d+(\\.\\d+)?")) {
            return Optional.of((long) Math.ceil(Double.parseDouble(retryAfter) * 1000));
        }
        long theirNow = headers.firstValue("Date").flatMap(TargetResponse::date).orElseGet(System::currentTimeMillis);
        return date(retryAfter).map(until -> until - theirNow);
    }

    private static Optional<Long> date(String text) {
        try {
            return Optional.of(
                    ZonedDateTime.parse(text, RFC_1123_DATE_TIME).toInstant().toEpochMilli());
        } catch (DateTimeParseException notADate) {
            return Optional.empty();
        }
    }
}
