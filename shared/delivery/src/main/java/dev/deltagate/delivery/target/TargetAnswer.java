package dev.deltagate.delivery.target;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import java.net.http.HttpHeaders;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.Set;

/**
 * What became of one request. The target's body is never kept, since it may quote the record.
 *
 * @param waitMillis how long the target asked to be left alone, or 0
 */
public record TargetAnswer(Kind kind, String reason, long waitMillis) {
    /** Every message goes to one URL with one credential, so only these statuses are about the message itself. */
    private static final Set<Integer> REFUSALS = Set.of(400, 412, 413, 422);

    private static final long LONGEST_WAIT_MILLIS = 24 * 3_600_000L;

    /** What to do next. */
    public enum Kind {
        ACCEPTED,
        /** The same message would be refused again. */
        REFUSED,
        /** A refusal, or word that an earlier request with the same Idempotency-Key is still in progress. */
        CONFLICT,
        /** All requests should wait. */
        THROTTLED,
        /** The target, the network, the URL or the credential is at fault. */
        FAILED
    }

    static TargetAnswer failed(String reason) {
        return new TargetAnswer(Kind.FAILED, reason, 0);
    }

    static TargetAnswer of(int status, HttpHeaders headers, long now) {
        String reason = "HTTP " + status;
        if (status / 100 == 2) {
            return new TargetAnswer(Kind.ACCEPTED, reason, 0);
        }
        Optional<Long> wait = headers.firstValue("Retry-After").flatMap(after -> millis(after, headers, now));
        if (status == 429 || (wait.isPresent() && status != 400 && status != 422)) {
            return new TargetAnswer(
                    Kind.THROTTLED, reason, Math.max(0, Math.min(wait.orElse(0L), LONGEST_WAIT_MILLIS)));
        }
        if (status == 409) {
            return new TargetAnswer(Kind.CONFLICT, reason, 0);
        }
        return REFUSALS.contains(status) ? new TargetAnswer(Kind.REFUSED, reason, 0) : failed(reason + advice(status));
    }

    static boolean blamesCredential(int status) {
        return status == 401 || status == 403;
    }

    private static String advice(int status) {
        if (blamesCredential(status)) {
            return " (check the credential)";
        }
        if (status / 100 == 3) {
            return " (redirects are not followed; give the final URL)";
        }
        return status == 404 || status == 405 ? " (check the URL)" : "";
    }

    /** A date is measured by the target's own clock, if it shows it. */
    private static Optional<Long> millis(String retryAfter, HttpHeaders headers, long now) {
        if (retryAfter.matches("\\d+(\\.\\d+)?")) {
            return Optional.of((long) Math.ceil(Double.parseDouble(retryAfter) * 1000));
        }
        long theirNow = headers.firstValue("Date").flatMap(TargetAnswer::date).orElse(now);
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
