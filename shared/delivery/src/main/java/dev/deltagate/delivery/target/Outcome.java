package dev.deltagate.delivery.target;

import dev.deltagate.delivery.target.http.TargetResponse;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What became of a change, or of a request.
 *
 * @param reason holds no record values, so it may be logged
 * @param detail the target's or an expression's own words, which may quote the record
 * @param status of the answer, or 0 if there was none
 * @param waitMillis how long the target or the rate asks for
 */
public record Outcome(Kind kind, String reason, String detail, int status, long waitMillis) {
    static final Outcome ACCEPTED = new Outcome(Kind.ACCEPTED, "", "", 0, 0);

    /** Enough to hold whole any secret that starts within what is kept of a detail. */
    private static final int QUOTED_CHARS = 20_000;

    private static final int KEPT_CHARS = 500;

    /** What to do next. */
    public enum Kind {
        ACCEPTED,
        /** The same would be refused again. */
        REFUSED,
        /** All requests should wait. */
        THROTTLED,
        /** The target, the network, the URL or the credential is at fault. The target may have taken it all the same. */
        FAILED
    }

    public static Outcome refused(String reason, String detail) {
        return new Outcome(Kind.REFUSED, reason, cut(detail, QUOTED_CHARS), 0, 0);
    }

    public static Outcome failed(String reason) {
        return new Outcome(Kind.FAILED, reason, "", 0, 0);
    }

    static Outcome throttled(String reason, long waitMillis) {
        return new Outcome(Kind.THROTTLED, reason, "", 0, waitMillis);
    }

    /** What an answer means by its status alone. Only the {@code refusals} are about the records that were sent. */
    static Outcome of(TargetResponse response, Set<Integer> refusals) {
        int status = response.status();
        Optional<Long> wait = response.retryAfterMillis();
        if (status == 207) {
            return failed("HTTP 207, which may hide refused records; read it with the results of a feed's target");
        }
        if (response.succeeded()) {
            return ACCEPTED;
        }
        if (status == 429 || (wait.isPresent() && status != 400 && status != 422)) {
            return throttled(response.toString(), wait.orElse(0L));
        }
        boolean refused = refusals.contains(status);
        return new Outcome(
                refused ? Kind.REFUSED : Kind.FAILED,
                response + (refused ? "" : advice(response)),
                cut(response.text(), QUOTED_CHARS),
                status,
                0);
    }

    /** The reason with its detail, for the user and never for a log. */
    public String explanation() {
        return detail.isEmpty() ? reason : reason + ": " + detail;
    }

    @Override
    public String toString() {
        return reason;
    }

    /** Names the host, and makes the detail one short line without secrets. */
    Outcome at(String host, UnaryOperator<String> scrub) {
        String line = cut(scrub.apply(detail).replaceAll("[\\s\\p{Cc}]+", " ").strip(), KEPT_CHARS);
        return new Outcome(kind, host + ": " + reason, line, status, waitMillis);
    }

    /** Also drops what SQS would refuse in an attribute, such as half a surrogate pair. */
    private static String cut(String text, int chars) {
        return (text.length() > chars ? text.substring(0, chars) + "…" : text)
                .replaceAll("[\\p{Cs}\\uFFFE\\uFFFF]", "");
    }

    private static String advice(TargetResponse response) {
        if (response.blamesCredential()) {
            return " (check the credential)";
        }
        if (response.status() / 100 == 3) {
            return " (redirects are not followed; give the final URL)";
        }
        return response.status() == 404 || response.status() == 405 ? " (check the URL)" : "";
    }
}
