package dev.deltagate.cli.diff;

import dev.deltagate.core.record.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An old and a new value, at a column or at a path inside one. */
record ValueChange(String path, Value before, Value after) {
    /** Narrows a change of lists or objects down to the items and members that differ. */
    Stream<ValueChange> details() {
        List<ValueChange> inside = List.of();
        if (before instanceof Value.Members old && after instanceof Value.Members now) {
            inside = Stream.concat(now.members().keySet().stream(), old.members().keySet().stream())
                    .distinct()
                    .map(name -> new ValueChange(path + "." + name, member(old, name), member(now, name)))
                    .filter(change -> !change.before.equals(change.after))
                    .flatMap(ValueChange::details)
                    .toList();
        } else if (before instanceof Value.Items old && after instanceof Value.Items now) {
            List<Value> gone = without(old, now);
            List<Value> come = without(now, old);
            inside = IntStream.range(0, Math.max(gone.size(), come.size()))
                    .mapToObj(index -> new ValueChange(path + "[]", item(gone, index), item(come, index)))
                    .toList();
        }
        return inside.isEmpty() ? Stream.of(this) : inside.stream();
    }

    private static Value member(Value.Members object, String name) {
        return object.members().getOrDefault(name, Value.Nothing.NULL);
    }

    private static Value item(List<Value> items, int index) {
        return index < items.size() ? items.get(index) : Value.Nothing.NULL;
    }

    /** Equal items cancel out one for one, wherever they stand. */
    private static List<Value> without(Value.Items list, Value.Items other) {
        var spare = new HashMap<Value, Integer>();
        other.items().forEach(item -> spare.merge(item, 1, Integer::sum));
        var rest = new ArrayList<Value>();
        for (Value item : list.items()) {
            if (spare.merge(item, -1, Integer::sum) < 0) {
                rest.add(item);
            }
        }
        return rest;
    }
}
