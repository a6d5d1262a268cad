package dev.deltagate.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input.Format;
import dev.deltagate.core.source.Source;
import dev.deltagate.formats.Export;
import dev.deltagate.formats.io.Gunzip;
import dev.deltagate.formats.json.JsonValues;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a request's body as its headers describe it. */
record RequestBody(Request request) {
    /** Names a page in messages, reports and errors. */
    static final String PAGE = "page";

    /** None is a type that a web page may send to another site unasked, which {@code deltagate serve} relies on. */
    private static final Map<String, Format> TYPES = Map.of(
            "application/json", Format.JSON,
            "application/x-ndjson", Format.JSONL,
            "application/ndjson", Format.JSONL,
            "application/jsonl", Format.JSONL,
            "application/jsonlines", Format.JSONL,
            "application/x-jsonlines", Format.JSONL,
            "text/csv", Format.CSV,
            "text/tab-separated-values", Format.CSV);

    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\";\\s]*)");

    Source page() {
        Format format = TYPES.get(type());
        if (format == null) {
            throw Problem.WRONG_TYPE.refusal(
                    "set Content-Type to application/json, application/x-ndjson or text/csv, as fits the page");
        }
        return charset().equals(UTF_8)
                ? Export.ofPage(PAGE, sent(), format, gzip())
                : Export.ofPage(PAGE, utf8(), format, false);
    }

    /** A JSON object with no members but these. */
    BodyArguments arguments(String... known) {
        if (!type().equals("application/json")) {
            throw Problem.WRONG_TYPE.refusal("set Content-Type to application/json");
        }
        return BodyArguments.of(JsonValues.parse("the body", utf8()), List.of(known));
    }

    private String type() {
        return request.header("Content-Type").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    private Charset charset() {
        Matcher named = CHARSET.matcher(request.header("Content-Type"));
        try {
            return named.find() ? Charset.forName(named.group(1)) : UTF_8;
        } catch (IllegalArgumentException e) {
            throw Problem.WRONG_TYPE.refusal("the charset in Content-Type is not known; send UTF-8");
        }
    }

    private boolean gzip() {
        return switch (request.header("Content-Encoding").toLowerCase(Locale.ROOT)) {
            case "gzip", "x-gzip" -> true;
            case "", "identity" -> false;
            default -> throw Problem.WRONG_TYPE.refusal("the only Content-Encoding that is read is gzip");
        };
    }

    private byte[] sent() {
        byte[] bytes = request.body().array();
        if (bytes.length == 0) {
            throw DeltagateException.input("the request has no body");
        }
        if (bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b && !gzip()) {
            throw DeltagateException.input("the body is compressed; set Content-Encoding to gzip");
        }
        return within(bytes);
    }

    private byte[] utf8() {
        Charset charset = charset();
        byte[] bytes = gzip() ? gunzip(sent()) : sent();
        try {
            CharsetDecoder strict = charset.newDecoder();
            return charset.equals(UTF_8)
                    ? bytes
                    : strict.decode(ByteBuffer.wrap(bytes)).toString().getBytes(UTF_8);
        } catch (CharacterCodingException e) {
            throw DeltagateException.input("the body is not valid " + charset + ", which its Content-Type names");
        }
    }

    private static byte[] gunzip(byte[] packed) {
        try (var in = new Gunzip(new ByteArrayInputStream(packed), "the body")) {
            return within(in.readNBytes(Limits.PAGE_BYTES + 1));
        } catch (IOException e) {
            throw DeltagateException.input("the body is not gzip, or is damaged or cut off");
        }
    }

    private static byte[] within(byte[] bytes) {
        if (bytes.length > Limits.PAGE_BYTES) {
            throw DeltagateException.limit(
                    "the body is larger than the limit of " + (Limits.PAGE_BYTES >> 20) + " MiB; split it");
        }
        return bytes;
    }
}
