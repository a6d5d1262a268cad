package dev.deltagate.core.fingerprint;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Numbers;
import dev.deltagate.core.record.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns keys as users write them into the ledger's, normalised as a record's would be. */
public final class Keys {
    private Keys() {}

    /** Reads a key as typed: the parts of a composite key are joined as {@link Key#ofParts} joins them. */
    public static Key parse(View view, String typed) {
        return of(view, Key.of(typed).parts(view.key().size() > 1));
    }

    public static Key of(View view, List<String> parts) {
        if (!view.keyed()) {
            throw DeltagateException.input("view " + view.name() + " has no key");
        }
        if (parts.size() != view.key().size() || parts.stream().allMatch(String::isBlank)) {
            throw DeltagateException.input("a key of view " + view.name() + " is written as "
                    + String.join(",", view.key()) + ", and is not blank");
        }
        var normalized = new ArrayList<String>();
        for (String field : view.key()) {
            String part = text(normalize(view, field, parts.get(normalized.size())));
            if (part == null) {
                throw DeltagateException.input("the key field " + field + " is not valid text");
            }
            normalized.add(part);
        }
        Key key = Key.ofParts(normalized);
        if (key.utf8().length == 0 || key.utf8().length > Limits.KEY_BYTES) {
            throw DeltagateException.limit("a key takes 1 to " + Limits.KEY_BYTES + " bytes");
        }
        return key;
    }

    /** Each key field's value, in the key's order. Empty if the view or the row has no key. */
    public static Map<String, String> named(View view, Key key) {
        var named = new LinkedHashMap<String, String>(4);
        if (view.keyed() && key.utf8().length > 0) {
            key.parts(view.key().size() > 1)
                    .forEach(part -> named.put(view.key().get(named.size()), part));
        }
        return named;
    }

    /** A value as a part of a key, which is text whatever type it came as. Null for a list, an object or broken text. */
    public static @Nullable String text(Value value) {
        if (value instanceof Value.Text text) {
            return Cells.isWellFormed(text.text()) ? text.text() : null;
        }
        if (value instanceof Value.Numeral number) {
            return Numbers.plain(number.digits());
        }
        if (value instanceof Value.Bool bool) {
            return Boolean.toString(bool.truth());
        }
        return value instanceof Value.Nothing ? "" : null;
    }

    private static Value normalize(View view, String field, String part) {
        Value value = new Value.Text(part);
        for (var setting : view.comparison().normalize().entrySet()) {
            if (Columns.fold(setting.getKey()).equals(Columns.fold(field))) {
                for (Normalizer normalizer : setting.getValue()) {
                    value = normalizer.step().apply(value);
                }
            }
        }
        return value;
    }
}
