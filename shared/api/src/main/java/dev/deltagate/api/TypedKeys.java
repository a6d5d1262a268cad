package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a key as the command line spells it, as an array of its parts, or as the object that a message has. */
final class TypedKeys {
    private TypedKeys() {}

    /** Errors begin with {@code place}, such as {@code keys[3]}. */
    static Key read(View view, Value key, String place) {
        try {
            if (key instanceof Value.Items parts) {
                return Keys.of(view, parts.items().stream().map(TypedKeys::text).toList());
            }
            if (key instanceof Value.Members named) {
                return Keys.of(view, inOrder(view, named.members()));
            }
            return Keys.parse(view, text(key));
        } catch (DeltagateException e) {
            throw e.at(place);
        }
    }

    private static List<String> inOrder(View view, Map<String, Value> named) {
        var parts = new HashMap<String, String>();
        named.forEach((name, part) -> parts.put(Columns.fold(name), text(part)));
        List<String> names = view.key().stream().map(Columns::fold).toList();
        if (named.size() != names.size() || !parts.keySet().containsAll(names)) {
            throw DeltagateException.input("a key of view " + view.name() + " has exactly the members " + view.key());
        }
        return names.stream().map(parts::get).toList();
    }

    private static String text(Value part) {
        String text = Keys.text(part);
        if (text == null) {
            throw DeltagateException.input("a part of a key is a string or a number");
        }
        return text;
    }
}
