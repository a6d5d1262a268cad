package dev.deltagate.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordBudget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Objects;

/** Parses JSON into values: numbers keep their digits, a repeated member name is an error, and the limits hold. */
public final class JsonValues {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(2 * Limits.NESTING)
                    .maxNumberLength(Limits.NUMBER_DIGITS)
                    .maxStringLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    private final RecordBudget budget;

    JsonValues(int limit) {
        budget = new RecordBudget(limit);
    }

    /**
     * Parses one document in UTF-8, of at most {@link Limits#PAGE_BYTES}.
     *
     * @param what names the document in errors, such as "the request body"
     * @throws DeltagateException of kind INPUT or LIMIT
     */
    public static Value parse(String what, byte[] json) {
        boolean marked = json.length > 2 && json[0] == (byte) 0xef && json[1] == (byte) 0xbb && json[2] == (byte) 0xbf;
        var bytes = new ByteArrayInputStream(json, marked ? 3 : 0, json.length);
        try (JsonParser parser =
                FACTORY.createParser(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()))) {
            return new JsonValues(Limits.PAGE_BYTES).readOnly(parser);
        } catch (IOException e) {
            throw DeltagateException.input(what + " is not valid UTF-8");
        } catch (DeltagateException e) {
            throw e.at(what);
        }
    }

    private Value readOnly(JsonParser parser) throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw DeltagateException.input("it is empty, where JSON is expected");
            }
            Value value = read(parser);
            if (parser.nextToken() != null) {
                throw DeltagateException.input("more follows the end of the JSON document");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw explain(e, parser);
        } catch (UnlocatedError e) {
            throw e.error();
        }
    }

    /** Says what is wrong in our own words, since Jackson's quote the input. */
    static DeltagateException explain(JsonProcessingException e, JsonParser parser) {
        if (e instanceof StreamConstraintsException) {
            return DeltagateException.limit("a JSON value is past a limit: " + (Limits.RECORD_BYTES >> 20)
                    + " MiB of text, " + Limits.NUMBER_DIGITS + " digits or " + Limits.NESTING + " levels of nesting");
        }
        if (isCutOff(e)) {
            return DeltagateException.input("the JSON is cut off");
        }
        int column = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation())
                .getColumnNr();
        return DeltagateException.input("this is not valid JSON near column " + column + hint(e.getOriginalMessage()));
    }

    static boolean isCutOff(JsonProcessingException e) {
        return e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input");
    }

    private static String hint(String message) {
        if (message.contains("comment")) {
            return "; JSON has no comments";
        }
        if (message.contains("Non-standard token")) {
            return "; JSON has no NaN or Infinity";
        }
        if (message.contains("CTRL-CHAR") || message.contains("escape")) {
            return "; escape backslashes, tabs and line breaks in text";
        }
        return "; look for text around the JSON, a missing or trailing comma, or quotes other than \"";
    }

    static DeltagateException repeated(String name) {
        return DeltagateException.input("the member name \"" + name + "\" is repeated in one object");
    }

    /** Reads the value at the current token. Throws {@link UnlocatedError} for what Jackson does not check. */
    Value read(JsonParser parser) throws IOException {
        budget.reset();
        return read(parser, 0);
    }

    private Value read(JsonParser parser, int depth) throws IOException {
        budget.value(depth);
        return switch (parser.currentToken()) {
            case START_OBJECT -> members(parser, depth + 1);
            case START_ARRAY -> items(parser, depth + 1);
            case VALUE_STRING -> new Value.Text(budget.text(parser.getText()));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Value.Numeral(budget.text(parser.getText()));
            case VALUE_TRUE, VALUE_FALSE -> new Value.Bool(parser.getBooleanValue());
            default -> Value.Nothing.NULL;
        };
    }

    private Value members(JsonParser parser, int depth) throws IOException {
        var members = new LinkedHashMap<String, Value>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (members.put(budget.text(name), read(parser, depth)) != null) {
                throw new UnlocatedError(repeated(name));
            }
        }
        return new Value.Members(members);
    }

    private Value items(JsonParser parser, int depth) throws IOException {
        var items = new ArrayList<Value>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(parser, depth));
        }
        return new Value.Items(items);
    }
}
