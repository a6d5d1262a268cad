package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.Labels;
import dev.deltagate.core.report.Report;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds of RFC 9457 problem document. A document's {@code code} is the kind's name. */
public enum Problem {
    MALFORMED(400, "Bad Request"),
    FORBIDDEN(403, "Forbidden"),
    NOT_FOUND(404, "Not Found"),
    WRONG_METHOD(405, "Method Not Allowed"),
    HELD(409, "Conflict"),
    CONFLICT(409, "Conflict"),
    TOO_LARGE(413, "Content Too Large"),
    WRONG_TYPE(415, "Unsupported Media Type"),
    SETUP(500, "Internal Server Error"),
    INTERNAL(500, "Internal Server Error"),
    BUSY(503, "Service Unavailable"),
    UNAVAILABLE(503, "Service Unavailable");

    private final int status;
    private final String title;

    Problem(int status, String title) {
        this.status = status;
        this.title = title;
    }

    /** Explains any failure, without a foreign exception's message, which may quote a record. */
    public static Response of(RuntimeException failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.problem.answer(String.valueOf(failure.getMessage()));
        }
        if (failure instanceof DeltagateException known) {
            return of(known.kind()).answer(String.valueOf(known.getMessage()));
        }
        StackTraceElement[] trace = failure.getStackTrace();
        return INTERNAL.answer("internal error: " + failure.getClass().getName()
                + (trace.length == 0 ? "" : " in " + trace[0]) + "; repeating the request is safe");
    }

    private static Problem of(DeltagateException.Kind kind) {
        return switch (kind) {
            case INPUT -> MALFORMED;
            case LIMIT -> TOO_LARGE;
            case NOT_FOUND, CONFLICT, SETUP, BUSY, UNAVAILABLE -> valueOf(kind.name());
        };
    }

    public Response answer(String detail) {
        return answer(detail, null);
    }

    Response answer(String detail, @Nullable Report report) {
        String shown = Report.shorten(detail);
        var json = new LinkedHashMap<String, Object>();
        json.put("type", "about:blank");
        json.put("title", title);
        json.put("status", status);
        json.put("code", Labels.of(this));
        json.put("detail", shown);
        if (report != null) {
            json.put("report", report.toMap());
        }
        var headers = Map.of("Content-Type", "application/problem+json");
        var response = new Response(status, headers, Json.write(json), report, status >= 500 ? shown : null);
        return status == 503 ? response.with("Retry-After", this == BUSY ? "1" : "5") : response;
    }

    RuntimeException refusal(String detail) {
        return new Refusal(this, detail);
    }

    /** For what only HTTP can get wrong. */
    private static final class Refusal extends RuntimeException {
        private final Problem problem;

        Refusal(Problem problem, String detail) {
            super(detail);
            this.problem = problem;
        }
    }
}
