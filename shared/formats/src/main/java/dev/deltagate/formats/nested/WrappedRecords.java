package dev.deltagate.formats.nested;

import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a lone object that is a record from one that wraps many, in a list or keyed by id. */
public final class WrappedRecords {
    /** The path of a document's top. */
    public static final String TOP = ".";

    private static final Comparator<Found> LIKELIHOOD = Comparator.comparingLong(Found::matches)
            .thenComparing(found -> found.values > 0 && !SideLists.contains(found.path))
            .thenComparingLong(Found::values);

    private final Set<String> fields;
    private final long ownMatches;
    private final boolean keyedToo;
    private final List<Found> found = new ArrayList<>();

    private record Found(String path, long matches, long values) {}

    private WrappedRecords(Value object, Set<String> fields, boolean keyedToo) {
        this.fields = fields;
        this.keyedToo = keyedToo;
        ownMatches = matches(object);
    }

    /** The path of the likeliest list whose objects fit the feed as well as the object itself does, if there is one. */
    public static @Nullable String listIn(Value object, Set<String> fields) {
        return new WrappedRecords(object, fields, false).likeliest(object);
    }

    /** The same, where an object of like objects counts as a list. */
    public static @Nullable String recordsIn(Value object, Set<String> fields) {
        return new WrappedRecords(object, fields, true).likeliest(object);
    }

    /** How many of the fields these member names give. */
    public static long matches(Collection<String> members, Set<String> fields) {
        List<String> names = members.stream().map(Columns::fold).toList();
        return fields.stream()
                .map(Columns::fold)
                .filter(field -> names.stream().anyMatch(name -> field.equals(name) || field.startsWith(name + ".")))
                .count();
    }

    private long matches(Value value) {
        return value instanceof Value.Members object ? matches(object.members().keySet(), fields) : -1;
    }

    private @Nullable String likeliest(Value object) {
        search(object, "");
        return found.stream().max(LIKELIHOOD).map(Found::path).orElse(null);
    }

    private void search(Value value, String at) {
        if (value instanceof Value.Items list) {
            consider(at, list.items());
        } else if (value instanceof Value.Members object) {
            List<Value> values = List.copyOf(object.members().values());
            if (!(keyedToo && areAlike(values) && consider(at.isEmpty() ? TOP : at, values))) {
                object.members().forEach((name, member) -> search(member, at.isEmpty() ? name : at + "." + name));
            }
        }
    }

    private boolean consider(String path, List<Value> items) {
        long matches = items.isEmpty() ? 0 : matches(items.get(0));
        if (matches >= ownMatches) {
            found.add(new Found(
                    path,
                    matches,
                    items.stream().mapToLong(item -> names(item).size()).sum()));
        }
        return matches >= ownMatches;
    }

    /** Whether there are several objects, and each has most of the first one's names. */
    private static boolean areAlike(List<Value> values) {
        Set<String> first = values.size() < 2 ? Set.of() : names(values.get(0));
        return !first.isEmpty()
                && values.stream()
                        .allMatch(value ->
                                names(value).stream().filter(first::contains).count() * 2 > first.size());
    }

    private static Set<String> names(Value value) {
        return value instanceof Value.Members object ? object.members().keySet() : Set.of();
    }
}
