package dev.deltagate.functions.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.api.Request;
import dev.deltagate.api.Response;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.bytes.Bytes;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** API Gateway's events and results, in payload formats 1.0 and 2.0. */
final class Gateway {
    private static final String FOREIGN = "the event is not API Gateway's, in payload format 1.0 or 2.0";
    private static final char REPLACEMENT = 0xfffd;
    private static final char GZIP_START = 0x1f;
    /** Spares a request from being parsed twice. */
    private static final int LONGEST_PING = 32;

    private Gateway() {}

    static Request request(byte[] json) {
        Map<?, ?> event = parse(json);
        Map<?, ?> context = object(event, "requestContext");
        boolean second = text(event, "version").equals("2.0");
        String method = second ? text(object(context, "http"), "method") : text(event, "httpMethod");
        if (method.isEmpty()) {
            throw DeltagateException.input(FOREIGN);
        }
        String path = text(event, second ? "rawPath" : "path");
        String stage = "/" + text(context, "stage");
        var headers = new HashMap<String, String>();
        object(event, "headers")
                .forEach((name, value) -> headers.put(name.toString().toLowerCase(Locale.ROOT), String.valueOf(value)));
        String body = text(event, "body");
        byte[] bytes = Boolean.TRUE.equals(event.get("isBase64Encoded")) ? decode(body) : encode(body, headers);
        return new Request(
                method,
                path.startsWith(stage + "/feeds/") ? path.substring(stage.length()) : path,
                second ? text(event, "rawQueryString") : query(event),
                headers,
                new Bytes(bytes));
    }

    /** Whether it is the schedule's event, which only keeps the snapshot from being deleted. */
    static boolean isPing(byte[] json) {
        return json.length < LONGEST_PING && parse(json).containsKey("ping");
    }

    /** Both formats take this shape. */
    static byte[] result(Response response) {
        return Json.write(Map.of(
                        "statusCode", response.status(),
                        "headers", response.headers(),
                        "body", response.body(),
                        "isBase64Encoded", false))
                .getBytes(UTF_8);
    }

    private static Map<?, ?> parse(byte[] json) {
        try {
            Map<?, ?> event = Json.readMap(new String(json, UTF_8));
            return event == null ? Map.of() : event;
        } catch (UncheckedIOException e) {
            throw DeltagateException.input(FOREIGN);
        }
    }

    /** The plain parameters keep only the last of several values. */
    private static String query(Map<?, ?> event) {
        Map<?, ?> all = object(event, "multiValueQueryStringParameters");
        var query = new StringJoiner("&");
        (all.isEmpty() ? object(event, "queryStringParameters") : all).forEach((name, values) -> {
            for (Object value : values instanceof List<?> several ? several : List.of(String.valueOf(values))) {
                query.add(Request.parameter(name.toString(), String.valueOf(value)));
            }
        });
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

    private static Map<?, ?> object(Map<?, ?> parent, String name) {
        return parent.get(name) instanceof Map<?, ?> found ? found : Map.of();
    }

    private static String text(Map<?, ?> parent, String name) {
        return parent.get(name) instanceof String found ? found : "";
    }
}
