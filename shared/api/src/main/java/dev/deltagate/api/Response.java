package dev.deltagate.api;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer, with what a server may log about it.
 *
 * @param body JSON
 * @param report of the page that the request ran, if it ran one
 * @param fault the cause of a 5xx. A 4xx has none, since its detail may quote the request.
 */
public record Response(
        int status,
        Map<String, String> headers,
        String body,
        @Nullable Report report,
        @Nullable String fault) {
    /** Lambda's 6 MiB, less room for the headers. */
    private static final int MOST_BYTES = 6_250_000;

    static Response json(int status, Object body) {
        return new Response(status, Map.of("Content-Type", "application/json"), Json.write(body), null, null);
    }

    Response with(String header, String value) {
        var more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new Response(status, more, body, report, fault);
    }

    Response about(Report page) {
        return new Response(status, headers, body, page, fault);
    }

    /** Whether a function could return it, as a string inside another JSON document. */
    boolean fits() {
        int widest = "\\u0000".length();
        if (body.length() <= MOST_BYTES / widest) {
            return true;
        }
        return body.chars()
                        .mapToLong(c -> c == '"' || c == '\\' ? 2 : c < 0x80 ? 1 : widest)
                        .sum()
                <= MOST_BYTES;
    }
}
