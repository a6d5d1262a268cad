package dev.deltagate.core.feed;

import dev.deltagate.core.condition.CelCondition;
import dev.deltagate.core.record.Columns;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns settings into a {@link Shape}, and refuses those that contradict each other.
 *
 * @param settings a view's, with what it inherits
 */
record ShapeSettings(ViewSettings settings, List<String> key) {
    Shape read(boolean snapshot) {
        // The two are alternatives, so either replaces an inherited one of the other.
        Setting layer = settings.layerWith("select", "omit");
        List<String> select = layer.get("select").names();
        List<String> omit = layer.get("omit").names();
        if (!select.isEmpty() && !omit.isEmpty()) {
            throw layer.get("omit").error("contradicts select; list what to keep or what to leave out, not both");
        }
        Setting where = settings.get("where");
        var shape = new Shape(
                where.isSet() ? where.as(test -> CelCondition.compile("the filter", test)) : null,
                select,
                omit,
                group(),
                scope(snapshot));
        refuseHidden(layer.get("omit"), omit, key, "is in the key, which every message carries");
        refuseHidden(layer.get("omit"), omit, shape.lineFields(), "is in group.fields; take it out of one of them");
        return shape;
    }

    /** What is hidden is not compared either. */
    View.Comparison narrow(View.Comparison comparison, Shape shape, List<String> dedupeBy) {
        List<String> shown = Stream.of(shape.select(), shape.lineFields(), key)
                .flatMap(List::stream)
                .toList();
        for (String field :
                Stream.concat(comparison.fields().stream(), dedupeBy.stream()).toList()) {
            if (within(field, shape.omit()) || !(shape.select().isEmpty() || within(field, shown))) {
                String setting = shape.select().isEmpty() ? "omit" : "select";
                throw settings.layerWith("select", "omit")
                        .get(setting)
                        .error("hides " + field + ", which fields or dedupe.by compares");
            }
        }
        List<String> fields = comparison.fields().isEmpty() && !shape.select().isEmpty()
                ? union(shape.select(), shape.lineFields())
                : comparison.fields();
        return new View.Comparison(
                fields, union(comparison.ignore(), shape.omit()), comparison.normalize(), comparison.hash());
    }

    private Shape.@Nullable Group group() {
        Setting group = settings.get("group").only(List.of("into", "fields"));
        if (!group.isSet()) {
            return null;
        }
        if (key.isEmpty()) {
            throw group.error("needs a key, to tell which rows belong together");
        }
        for (String other : List.of("dedupe", "keep")) {
            if (settings.get(other).isSet()) {
                throw group.error("contradicts " + other + ", since every row of a key is a line of its record");
            }
        }
        List<String> fields = group.get("fields").names();
        if (fields.isEmpty()) {
            throw group.error("needs fields, the columns that differ from line to line");
        }
        refuseHidden(group.get("fields"), fields, key, "is in the key, and so the same in every line");
        String into = group.get("into").text();
        if (into.contains(".")) {
            throw group.get("into").error("is one name, without a dot");
        }
        return new Shape.Group(into, fields);
    }

    private List<String> scope(boolean snapshot) {
        Setting setting = settings.get("scope");
        List<String> scope = setting.names();
        if (!scope.isEmpty() && !Shape.leads(scope, key)) {
            throw setting.error("must be the leading fields of the key, and not all of it; the key is " + key);
        }
        if (!scope.isEmpty() && !snapshot && settings.layers().get(0).has("scope")) {
            throw setting.error("says where a snapshot is complete; add snapshot: true");
        }
        return snapshot ? scope : List.of();
    }

    private static void refuseHidden(Setting setting, List<String> names, List<String> needed, String problem) {
        for (String field : needed) {
            if (within(field, names)) {
                throw setting.error(field + " " + problem);
            }
        }
    }

    /** Whether the field is one of the names, or lies inside one. */
    private static boolean within(String field, List<String> names) {
        return names.stream().anyMatch(name -> (Columns.fold(field) + ".").startsWith(Columns.fold(name) + "."));
    }

    private static List<String> union(List<String> some, List<String> others) {
        return Stream.concat(some.stream(), others.stream().filter(name -> !within(name, some)))
                .toList();
    }
}
