package dev.deltagate.uploads.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.run.Mode;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a workflow asks of the task function or the state machine. Messages name its members, and quote no record. */
public record TaskRequest(Map<String, Object> members) {
    private static final JsonFactory PARSERS = new JsonFactory();
    private static final List<String> NAMES =
            List.of("feed", "records", "tokens", "uri", "versionId", "mode", "run", "rows");

    public TaskRequest {
        // A misspelt mode must not turn a dry run into a real one.
        for (String name : members.keySet()) {
            if (!NAMES.contains(name)) {
                throw DeltagateException.request(
                        "the input has an unknown member" + quoted(name) + "; it may have " + NAMES);
            }
        }
        if (Stream.of("records", "tokens", "uri").filter(members::containsKey).count() != 1) {
            throw DeltagateException.request("the input needs exactly one of records, tokens and uri");
        }
        if (members.containsKey("rows") && !members.containsKey("uri")) {
            throw DeltagateException.request("rows is the number of records in a file, so it goes only with uri");
        }
    }

    /** Leaves the records as they were written, so that their digits survive. */
    static TaskRequest parse(byte[] json) {
        var members = new HashMap<String, Object>();
        try (JsonParser parser = PARSERS.createParser(json)) {
            parser.nextToken();
            read(parser, json, members);
        } catch (IOException e) {
            throw DeltagateException.request("the input is not valid JSON, or nests too deeply");
        }
        return new TaskRequest(members);
    }

    public String feed() {
        return required("feed");
    }

    boolean has(String name) {
        return members.containsKey(name);
    }

    public Optional<String> text(String name) {
        Object value = members.get(name);
        if (value != null && !(value instanceof String)) {
            throw DeltagateException.request("the input's " + name + " must be text");
        }
        return Optional.ofNullable((String) value);
    }

    public String required(String name) {
        return text(name).orElseThrow(() -> DeltagateException.request("the input needs \"" + name + "\""));
    }

    public Mode mode(Mode... allowed) {
        String name = text("mode").orElse(Mode.APPLY.toString());
        return Stream.of(allowed)
                .filter(mode -> mode.toString().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        DeltagateException.request("mode must be one of " + List.of(allowed) + " for this input"));
    }

    /** How many records the caller says that the file has. */
    @Nullable
    Long rows() {
        Object rows = members.get("rows");
        if (rows != null && !rows.toString().matches("\\d{1,18}")) {
            throw DeltagateException.request("the input's rows must be a whole number");
        }
        return rows == null ? null : Long.valueOf(rows.toString());
    }

    byte[] records() {
        if (members.get("records") instanceof byte[] array) {
            return array;
        }
        throw DeltagateException.request("the input's records must be an array");
    }

    List<String> tokens() {
        if (!text("mode").orElse("commit").equals("commit")) {
            throw DeltagateException.request("tokens can only be committed; leave out mode, or make it commit");
        }
        if (members.get("tokens") instanceof byte[] array) {
            List<?> tokens = Json.read(List.class, new String(array, UTF_8));
            if (tokens.stream().allMatch(String.class::isInstance)) {
                return tokens.stream().map(String.class::cast).toList();
            }
        }
        throw DeltagateException.request("the input's tokens must be an array of text");
    }

    /** An ItemBatcher's {@code Items} are the records, and its {@code BatchInput} holds the other members. */
    private static void read(JsonParser parser, byte[] json, Map<String, Object> members) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw DeltagateException.request("the input, and any BatchInput, must be a JSON object");
        }
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (name.equals("BatchInput")) {
                read(parser, json, members);
            } else if (token != JsonToken.VALUE_NULL
                    && members.put(name.equals("Items") ? "records" : name, value(parser, json)) != null) {
                throw DeltagateException.request("the input has the member" + quoted(name) + " twice");
            }
        }
    }

    private static Object value(JsonParser parser, byte[] json) throws IOException {
        JsonToken token = parser.currentToken();
        int from = (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren();
        return switch (token) {
            case START_ARRAY ->
                Arrays.copyOfRange(json, from, (int) parser.currentLocation().getByteOffset());
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            default -> token;
        };
    }

    /** A map of records by key has values for names. */
    private static String quoted(String name) {
        return name.matches("[A-Za-z]{1,20}") ? " \"" + name + "\"" : "";
    }
}
