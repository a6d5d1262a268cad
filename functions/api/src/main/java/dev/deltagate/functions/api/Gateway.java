package dev.deltagate.functions.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.deltagate.api.Request;
import dev.deltagate.api.Response;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.bytes.Bytes;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** API Gateway's events and results, in payload formats 1.0 and 2.0. */
final class Gateway {
    private static final String FOREIGN = "the event is not API Gateway's, in payload format 1.0 or 2.0";
    private static final char REPLACEMENT = 0xfffd;
    private static final char GZIP_START = 0x1f;
    /** Spares a request from being parsed twice. */
    private static final int LONGEST_PING = 32;

    private Gateway() {}

    static Request request(byte[] json) {
        Event event = parse(json);
        Call call = requireNonNullElse(event.requestContext(), new Call(null, null));
        boolean second = "2.0".equals(event.version());
        String method = second && call.http() != null ? call.http().method() : event.httpMethod();
        String path = requireNonNullElse(second ? event.rawPath() : event.path(), "");
        if (method == null) {
            throw DeltagateException.input(FOREIGN);
        }
        String stage = "/" + call.stage();
        var headers = new HashMap<String, String>();
        if (event.headers() != null) {
            event.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), String.valueOf(value)));
        }
        String body = requireNonNullElse(event.body(), "");
        return new Request(
                method,
                path.startsWith(stage + "/feeds/") ? path.substring(stage.length()) : path,
                second ? requireNonNullElse(event.rawQueryString(), "") : query(event),
                headers,
                new Bytes(event.isBase64Encoded() ? decode(body) : encode(body, headers)));
    }

    /** Whether it is the schedule's event, which only keeps the snapshot from being deleted. */
    static boolean isPing(byte[] json) {
        return json.length < LONGEST_PING && parse(json).ping() != null;
    }

    /** Both formats take this shape. */
    static byte[] result(Response response) {
        var result = Map.of(
                "statusCode",
                response.status(),
                "headers",
                response.headers(),
                "body",
                response.body(),
                "isBase64Encoded",
                false);
        return Json.write(result).getBytes(UTF_8);
    }

    private static Event parse(byte[] json) {
        return Json.tryRead(Event.class, new String(json, UTF_8)).orElseThrow(() -> DeltagateException.input(FOREIGN));
    }

    /** The plain parameters keep only the last of several values. */
    private static String query(Event event) {
        var query = new StringJoiner("&");
        Map<String, List<String>> all = event.multiValueQueryStringParameters();
        if (all != null && !all.isEmpty()) {
            all.forEach((name, values) -> values.forEach(value -> query.add(Request.parameter(name, value))));
        } else if (event.queryStringParameters() != null) {
            event.queryStringParameters().forEach((name, value) -> query.add(Request.parameter(name, value)));
        }
        return query.toString();
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw DeltagateException.input("the body is marked as base64, and is not");
        }
    }

    /** The gateway has decoded this body, so its charset no longer applies, and bytes that it could not read are lost. */
    private static byte[] encode(String body, Map<String, String> headers) {
        byte[] bytes = body.getBytes(UTF_8);
        String length = Integer.toString(bytes.length);
        boolean utf8 = !headers.getOrDefault("content-type", "").matches("(?i).*charset\\s*=\\s*+\"?+(?!utf-?8).*");
        boolean intact = utf8 && headers.getOrDefault("content-length", length).equals(length);
        if (!intact && body.indexOf(REPLACEMENT) >= 0) {
            throw DeltagateException.input("the body is not UTF-8, and API Gateway replaced some of its bytes;"
                    + " send UTF-8, or name the charset in Content-Type and compress the body with gzip");
        }
        headers.computeIfPresent("content-type", (name, type) -> type.split(";", 2)[0]);
        // Compressed bytes come as base64, so the gateway has unpacked this body, unless it mistook them for text.
        if (body.isEmpty() || body.charAt(0) != GZIP_START) {
            headers.remove("content-encoding");
        }
        return bytes;
    }

    /** The members of both formats, and of the schedule's event. */
    public record Event(
            @Nullable String version,
            @Nullable Call requestContext,
            @Nullable String httpMethod,
            @Nullable String path,
            @Nullable String rawPath,
            @Nullable String rawQueryString,
            @Nullable Map<String, String> queryStringParameters,
            @Nullable Map<String, List<String>> multiValueQueryStringParameters,
            @Nullable Map<String, String> headers,
            @Nullable String body,
            boolean isBase64Encoded,
            @Nullable Object ping) {}

    public record Call(@Nullable String stage, @Nullable Http http) {}

    public record Http(@Nullable String method) {}
}
