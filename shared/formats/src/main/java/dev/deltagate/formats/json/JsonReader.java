package dev.deltagate.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.LastLines;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordEmitter;
import dev.deltagate.formats.nested.WrappedRecords;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads JSON documents: an array of records, objects one after another, or records keyed by id, bare or in an envelope. */
public final class JsonReader {
    private static final int LISTED_NAMES = 30;

    /** An object with more members than this is hardly a record. */
    private static final int MANY_MEMBERS = 1_000;

    private final ReadContext context;
    private final JsonParser parser;
    private final RecordEmitter records;
    private final JsonValues values = new JsonValues(Limits.RECORD_BYTES);

    private JsonReader(ReadContext context, JsonParser parser) {
        this.context = context;
        this.parser = parser;
        records = new RecordEmitter(context);
    }

    public static void read(ReadContext context, TextInput text) throws IOException {
        String path = context.input().records();
        if (path == null && KeyedRecords.fillTheTop(context.feed(), text)) {
            path = WrappedRecords.TOP;
        }
        try (JsonParser parser = JsonValues.FACTORY.createParser(text)) {
            var reader = new JsonReader(context, parser);
            try {
                reader.readRoots(path);
                LastLines.finish(
                        context,
                        text,
                        parser.currentLocation().getLineNr(),
                        reader.records.count(),
                        (line, number) -> {});
            } catch (JsonProcessingException e) {
                throw context.at(parser.currentLocation().getLineNr(), JsonValues.explain(e, parser));
            } catch (CharacterCodingException e) {
                throw text.invalid(reader.line());
            }
        }
    }

    private void readRoots(@Nullable String path) throws IOException {
        if (parser.nextToken() == JsonToken.START_OBJECT && path == null) {
            readFirstObject();
        }
        for (; parser.hasCurrentToken(); parser.nextToken()) {
            if (!parser.currentToken().isStructStart()) {
                throw context.refuse(line(), "expected a JSON array or object");
            } else if (WrappedRecords.TOP.equals(path)) {
                follow(WrappedRecords.TOP, "");
            } else if (path != null) {
                descend(path, path);
            } else if (parser.isExpectedStartArrayToken()) {
                readArray();
            } else {
                readRecord();
            }
        }
    }

    /** An object that is the whole file may be one record or an envelope around many. */
    private void readFirstObject() throws IOException {
        long line = line();
        Value first;
        try {
            first = value(line);
        } catch (DeltagateException e) {
            String path = e.kind() == DeltagateException.Kind.LIMIT ? pathToOpenList() : null;
            if (path == null) {
                throw e;
            }
            throw new DeltagateException(e.kind(), e.getMessage() + "; " + suggest(path));
        }
        if (parser.nextToken() == null) {
            String path = WrappedRecords.recordsIn(first, context.feed().fieldNames());
            if (path != null) {
                throw context.refuse("it holds one object with a list or like objects inside; " + suggest(path)
                        + ". If the object is the record, put it in an array");
            }
        }
        records.emit(first, line);
    }

    private String suggest(String path) {
        context.suggest(context.input().at(null, path));
        return "if the records are at \"" + path + "\", "
                + context.advise("set input.records to that", "send that array alone");
    }

    /** The path to the outermost array, or object of many members, that the parser is in. */
    private @Nullable String pathToOpenList() {
        List<String> names = null;
        for (JsonStreamContext at = parser.getParsingContext(); !at.inRoot(); at = at.getParent()) {
            if (at.inArray() || at.getEntryCount() > MANY_MEMBERS) {
                names = new ArrayList<>();
            } else if (names != null) {
                names.add(0, at.getCurrentName());
            }
        }
        if (names == null) {
            return null;
        }
        return names.isEmpty() ? WrappedRecords.TOP : String.join(".", names);
    }

    /** Follows the rest of the path from the current value. A list on the way holds pages, each with the rest. */
    private void descend(String path, String rest) throws IOException {
        if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                descend(path, rest);
            }
            return;
        }
        long line = line();
        Set<String> others = new LinkedHashSet<>();
        String followed = null;
        boolean object = parser.isExpectedStartObjectToken();
        while (object && parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            if (name.equals(followed) || others.contains(name)) {
                throw context.at(line(), JsonValues.repeated(name));
            } else if (rest.equals(name) || rest.startsWith(name + ".")) {
                followed = name;
                follow(path, rest.substring(name.length()));
            } else {
                passOver(path.substring(0, path.length() - rest.length()) + name);
                if (others.size() < LISTED_NAMES) {
                    others.add(name);
                }
            }
        }
        if (followed == null) {
            throw context.refuse(
                    line,
                    "input.records is \"" + path + "\", but there is no \"" + rest + "\" here; the members are "
                            + others);
        }
    }

    /** Skips a value beside the records, unless it is or holds their total. */
    private void passOver(String here) throws IOException {
        String total = context.input().total();
        if (here.equals(total)) {
            context.proofs().total(context, parser.getText(), line());
        } else if (total != null && total.startsWith(here + ".") && parser.isExpectedStartObjectToken()) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                passOver(here + "." + name);
            }
        }
        parser.skipChildren();
    }

    private void follow(String path, String dotAndRest) throws IOException {
        if (!dotAndRest.isEmpty()) {
            descend(path, dotAndRest.substring(1));
        } else if (parser.isExpectedStartArrayToken()) {
            readArray();
        } else if (parser.isExpectedStartObjectToken()) {
            readKeyed(path);
        } else {
            throw notRecords(path);
        }
    }

    private void readKeyed(String path) throws IOException {
        var keyed = new KeyedRecords(context.feed());
        for (String id = parser.nextFieldName(); id != null; id = parser.nextFieldName()) {
            // Anything else means that the path ends at an envelope, an error or a single record.
            if (parser.nextToken() != JsonToken.START_OBJECT && parser.currentToken() != JsonToken.VALUE_NULL) {
                throw notRecords(path);
            }
            long line = line();
            records.emit(keyed.withId(id, value(line)), line);
        }
    }

    private DeltagateException notRecords(String path) {
        return context.refuse(
                line(),
                "expected an array of records, or an object with a record under each id, at \"" + path + "\"; "
                        + context.advise("correct input.records", "send an array"));
    }

    private void readArray() throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            readRecord();
        }
    }

    private void readRecord() throws IOException {
        long line = line();
        records.emit(value(line), line);
    }

    private Value value(long line) throws IOException {
        try {
            return values.read(parser);
        } catch (UnlocatedError e) {
            throw context.at(line, e.error());
        }
    }

    private long line() {
        return parser.currentTokenLocation().getLineNr();
    }
}
