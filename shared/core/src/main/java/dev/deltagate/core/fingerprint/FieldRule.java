package dev.deltagate.core.fingerprint;

import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.record.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code fields}, {@code ignore} and {@code normalize} do to one column, or to one member inside it. */
final class FieldRule {
    private final Map<String, FieldRule> members = new HashMap<>();
    private List<Normalizer> normalizers = List.of();
    private boolean selected;
    private boolean dropped;

    FieldRule at(List<String> path) {
        FieldRule edit = this;
        for (String step : path) {
            edit = edit.members.computeIfAbsent(step, name -> new FieldRule());
        }
        return edit;
    }

    void select() {
        selected = true;
    }

    void drop() {
        dropped = true;
    }

    void normalize(List<Normalizer> steps) {
        normalizers = steps;
    }

    boolean keepsAll() {
        return selected && !dropped && members.isEmpty() && normalizers.isEmpty();
    }

    boolean keepsAny() {
        return !dropped && (selected || members.values().stream().anyMatch(FieldRule::keepsAny));
    }

    Value apply(Value value) {
        return apply(value, false);
    }

    private Value apply(Value value, boolean parentKept) {
        boolean kept = parentKept || selected;
        if (dropped) {
            return Value.Nothing.NULL;
        }
        if (value instanceof Value.Items list) {
            var items = new ArrayList<Value>();
            list.items().forEach(item -> items.add(apply(item, kept)));
            return kept || !allNothing(items) ? new Value.Items(items) : Value.Nothing.NULL;
        }
        if (value instanceof Value.Members object) {
            return applyToMembers(object, kept);
        }
        Value result = kept ? value : Value.Nothing.NULL;
        for (Normalizer normalizer : normalizers) {
            result = normalizer.step().apply(result);
        }
        return result;
    }

    private Value applyToMembers(Value.Members object, boolean kept) {
        var result = new LinkedHashMap<String, Value>();
        object.members().forEach((name, member) -> {
            FieldRule edit = members.get(name);
            if (edit == null ? kept : !edit.dropped) {
                result.put(name, edit == null ? member : edit.apply(member, kept));
            }
        });
        return kept || !allNothing(result.values()) ? new Value.Members(result) : Value.Nothing.NULL;
    }

    private static boolean allNothing(Collection<Value> values) {
        return values.stream().allMatch(Value.Nothing.class::isInstance);
    }
}
