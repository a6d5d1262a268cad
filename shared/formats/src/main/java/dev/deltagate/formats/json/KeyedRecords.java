package dev.deltagate.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.nested.WrappedRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Records that are the members of one object, each under its id. */
final class KeyedRecords {
    /** The field that holds the member's name. */
    private static final String ID = "#key";

    private static final int HEAD_CHARACTERS = 1 << 16;

    private final Set<String> keyFields;
    private final boolean idNamed;

    KeyedRecords(Feed feed) {
        keyFields = feed.views().stream()
                .flatMap(view -> view.key().stream())
                .map(Columns::fold)
                .collect(Collectors.toSet());
        idNamed = feed.fieldNames().contains(ID);
    }

    /** Adds the id to a record, unless the record's key already says it. */
    Value withId(String id, Value value) {
        if (!(value instanceof Value.Members record) || (!idNamed && repeats(record, id))) {
            return value;
        }
        var members = new LinkedHashMap<>(record.members());
        members.putIfAbsent(ID, new Value.Text(id));
        return new Value.Members(members);
    }

    private boolean repeats(Value.Members record, String id) {
        return record.members().entrySet().stream()
                .anyMatch(member ->
                        keyFields.contains(Columns.fold(member.getKey())) && id.equals(Keys.text(member.getValue())));
    }

    /** Whether the text starts as one object of objects, which have the feed's fields while it has none itself. */
    static boolean fillTheTop(Feed feed, TextInput text) throws IOException {
        Set<String> fields = feed.fieldNames();
        boolean fits = false;
        try (JsonParser parser = JsonValues.FACTORY.createParser(fields.isEmpty() ? "" : text.peek(HEAD_CHARACTERS))) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return false;
            }
            for (String id = parser.nextFieldName(); id != null; id = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.START_OBJECT || WrappedRecords.matches(List.of(id), fields) > 0) {
                    return false;
                }
                fits |= WrappedRecords.matches(names(parser), fields) > 0;
            }
            return fits && parser.nextToken() == null;
        } catch (JsonProcessingException e) {
            // The head ends anywhere. A real fault is met again by the real read.
            return fits;
        }
    }

    private static List<String> names(JsonParser parser) throws IOException {
        var names = new ArrayList<>(List.of(ID));
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            names.add(name);
            parser.nextToken();
            parser.skipChildren();
        }
        return names;
    }
}
