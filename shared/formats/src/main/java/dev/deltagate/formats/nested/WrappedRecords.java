package dev.deltagate.formats.nested;

import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a lone JSON object that is a record from one that wraps a list of them. */
public final class WrappedRecords {
    private final Set<String> fields;
    private final long ownMatches;
    private @Nullable String path;
    private int longest = -1;

    private WrappedRecords(Value object, Set<String> fields) {
        this.fields = fields;
        ownMatches = matches(object);
    }

    /** The path of the longest list whose objects fit the feed as well as the object itself does, if there is one. */
    public static @Nullable String recordsIn(Value object, Set<String> fields) {
        var envelope = new WrappedRecords(object, fields);
        envelope.search(object, "");
        return envelope.path;
    }

    private void search(Value value, String at) {
        if (value instanceof Value.Members object) {
            object.members().forEach((name, member) -> search(member, at.isEmpty() ? name : at + "." + name));
        } else if (value instanceof Value.Items list && list.items().size() > longest && mayBeRecords(list.items())) {
            path = at;
            longest = list.items().size();
        }
    }

    private boolean mayBeRecords(List<Value> items) {
        return items.isEmpty() ? ownMatches == 0 : matches(items.get(0)) >= ownMatches;
    }

    /** How many of the feed's fields an object has; -1 for any other value. */
    private long matches(Value value) {
        if (!(value instanceof Value.Members object)) {
            return -1;
        }
        List<String> names =
                object.members().keySet().stream().map(Columns::fold).toList();
        return fields.stream()
                .map(Columns::fold)
                .filter(field -> names.stream().anyMatch(name -> field.equals(name) || field.startsWith(name + ".")))
                .count();
    }
}
