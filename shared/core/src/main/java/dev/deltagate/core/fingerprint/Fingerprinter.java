package dev.deltagate.core.fingerprint;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.condition.Condition;
import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.feed.Shape.Group;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Screens rows for one view and gives their keys and digests. For one thread. */
public final class Fingerprinter {
    private static final int LAYOUTS_KEPT = 512;

    private final View view;
    private final @Nullable Set<String> known;
    private final Hasher hasher;
    private final Map<Columns, Layout> layouts = new HashMap<>();
    private @Nullable Columns lastColumns;
    private @Nullable Layout lastLayout;

    public Fingerprinter(View view) {
        this(view, null);
    }

    /** Compares only the {@code known} columns, which are in lower case, unless that is null. */
    public Fingerprinter(View view, @Nullable List<String> known) {
        this.view = view;
        this.known = known == null ? null : Set.copyOf(known);
        this.hasher = new Hasher(view.comparison().hash());
    }

    /**
     * Returns why the row is rejected, or null.
     *
     * @param key receives the key, even a rejected row's; it is left empty if there is none
     */
    public @Nullable String screen(Row row, Encoder key) {
        Layout layout = layout(row.columns());
        key.resize(0);
        String problem = view.keyed() ? layout.key.read(row, key) : null;
        if (problem != null) {
            return problem;
        }
        for (FieldPath field : layout.required) {
            if (field.isBlankIn(row)) {
                return "the required field " + field.name() + " is blank";
            }
        }
        for (Condition precondition : layout.preconditions) {
            Condition.Outcome outcome = precondition.test(row);
            if (!outcome.passed()) {
                return outcome.reason();
            }
        }
        return layout.by.length > 0 && allBlank(layout.by, row)
                ? "the dedupe.by fields " + view.dedupeBy() + " are blank"
                : null;
    }

    /** The digest of the compared fields. */
    public byte[] fingerprint(Row row) {
        layout(row.columns()).compared.write(row, hasher.start());
        return hasher.finish();
    }

    /** The digest that makes two rows duplicates. Without a key or {@code dedupe.by}, it is the fingerprint. */
    public byte[] identity(Row row, Encoder key) {
        Encoder input = hasher.start();
        if (view.keyed() && view.dedupeBy().isEmpty()) {
            input.sized(key.array(), 0, key.size());
        }
        layout(row.columns()).identity.write(row, input);
        return hasher.finish();
    }

    /** A digest per compared column that has a value. The key goes in, so equal values look unlike across records. */
    public Bytes fieldDigests(Row row, Key key) {
        var digests = new LinkedHashMap<String, byte[]>();
        for (Projection.Part part : layout(row.columns()).compared.parts()) {
            Encoder input = hasher.start().sized(key.utf8());
            int start = input.size();
            part.write(row, input);
            if (input.size() > start) {
                digests.put(part.name(), hasher.finish());
            }
        }
        return FieldDigests.encode(digests);
    }

    /** Whether two rows' cells of one column compare as equal, as they do if the column is not compared. */
    public boolean agree(Row one, int column, Row other, int otherColumn) {
        return one.sameCell(column, other, otherColumn)
                || Arrays.equals(
                        layout(one.columns()).compared.canonical(one, column),
                        layout(other.columns()).compared.canonical(other, otherColumn));
    }

    /** Those of the columns that are compared. */
    public List<String> comparedColumns(Columns columns) {
        return layout(columns).compared.parts().stream()
                .map(part -> columns.spell(part.name()))
                .toList();
    }

    private static boolean allBlank(FieldPath[] fields, Row row) {
        for (FieldPath field : fields) {
            if (!field.isBlankIn(row)) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // A shortcut before the map, taken for every row of a table.
    private Layout layout(Columns columns) {
        if (columns != lastColumns || lastLayout == null) {
            if (layouts.size() >= LAYOUTS_KEPT) {
                layouts.clear();
            }
            lastColumns = columns;
            lastLayout = layouts.computeIfAbsent(columns, Layout::new);
        }
        return lastLayout;
    }

    /** The view's settings, worked out for one list of columns. */
    private final class Layout {
        final KeyReader key;
        final FieldPath[] required;
        final FieldPath[] by;
        final Condition[] preconditions;
        final Projection compared;
        final Projection identity;

        Layout(Columns columns) {
            View.Comparison comparison = view.comparison();
            // The key is compared as the key, where 42 and "42" are one.
            var leftOut = new ArrayList<>(view.key());
            leftOut.addAll(comparison.ignore());
            // The record of a group has its rows' line fields inside a list.
            Group group = view.shape().group();
            String lines = group != null && columns.indexOf(group.into()) >= 0 ? group.into() : null;
            UnaryOperator<String> path = name -> group == null || lines == null ? name : group.pathOf(name);
            columns.names().stream()
                    .filter(name -> known != null && !known.contains(Columns.fold(name)) && !name.equals(lines))
                    .forEach(leftOut::add);
            var normalize = new LinkedHashMap<String, List<Normalizer>>();
            comparison.normalize().forEach((name, steps) -> normalize.put(path.apply(name), steps));
            key = new KeyReader(view, columns);
            required = fields(view.screening().required(), columns);
            by = fields(view.dedupeBy(), columns);
            preconditions = view.screening().preconditions().toArray(new Condition[0]);
            compared = new Projection(
                    columns,
                    comparison.fields().stream().map(path).toList(),
                    leftOut.stream().map(path).toList(),
                    normalize,
                    lines);
            identity = by.length == 0
                    ? compared
                    : new Projection(columns, view.dedupeBy(), List.of(), comparison.normalize());
        }

        private static FieldPath[] fields(List<String> names, Columns columns) {
            return names.stream().map(name -> FieldPath.of(name, columns)).toArray(FieldPath[]::new);
        }
    }
}
