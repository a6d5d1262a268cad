package dev.deltagate.delivery.sqs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deltagate.core.feed.Feed;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a message says about itself, without its record.
 *
 * @param key empty for a view without one
 */
record MessageHeader(String id, String feed, String view, Map<String, String> key) {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Pattern ID = Pattern.compile("[\\w-]{1,128}");

    /** Empty for anything that deltagate did not write. */
    static Optional<MessageHeader> of(byte[] message) {
        var key = new HashMap<String, String>();
        Map<String, String> members;
        try (JsonParser json = JSON.createParser(message)) {
            members = json.nextToken() == JsonToken.START_OBJECT ? members(json, key) : Map.of();
        } catch (IOException notJson) {
            return Optional.empty();
        }
        var envelope = new MessageHeader(
                members.getOrDefault("id", ""),
                members.getOrDefault("feed", ""),
                members.getOrDefault("view", ""),
                key);
        return Optional.of(envelope).filter(it -> ID.matcher(it.id()).matches() && Feed.isName(it.feed()));
    }

    /** Returns an object's text members, and adds those of its member {@code key} to the map. */
    private static Map<String, String> members(JsonParser json, Map<String, String> key) throws IOException {
        var members = new HashMap<String, String>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            JsonToken token = json.nextToken();
            if (token == JsonToken.VALUE_STRING) {
                members.put(name, json.getText());
            } else if (token == JsonToken.START_OBJECT && name.equals("key")) {
                key.putAll(members(json, new HashMap<>()));
            } else {
                json.skipChildren();
            }
        }
        return members;
    }

    /** The key is a record's value, which stays out of logs. */
    @Override
    public String toString() {
        return "message " + id;
    }
}
