package dev.deltagate.core.fingerprint;

import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Numbers;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the chosen fields of rows with the same columns in the form that is hashed. See docs/fingerprints.md. */
final class Projection {
    private final Columns columns;
    private final FieldRule[] edits;
    private final Part[] parts;
    private final int unordered;

    /** An empty {@code chosen} means every field. */
    Projection(Columns columns, List<String> chosen, List<String> leftOut, Map<String, List<Normalizer>> normalize) {
        this(columns, chosen, leftOut, normalize, null);
    }

    /** The order of the list in the column {@code unordered} does not count. */
    Projection(
            Columns columns,
            List<String> chosen,
            List<String> leftOut,
            Map<String, List<Normalizer>> normalize,
            @Nullable String unordered) {
        this.columns = columns;
        this.unordered = unordered == null ? -1 : columns.indexOf(unordered);
        edits = new FieldRule[columns.size()];
        Arrays.setAll(edits, column -> new FieldRule());
        (chosen.isEmpty() ? columns.names() : chosen).forEach(name -> edit(name, FieldRule::select));
        leftOut.forEach(name -> edit(name, FieldRule::drop));
        normalize.forEach((name, steps) -> edit(name, edit -> edit.normalize(steps)));
        parts = IntStream.range(0, columns.size())
                .filter(column -> edits[column].keepsAny())
                .boxed()
                .sorted(Comparator.comparing(columns::folded))
                .map(Part::new)
                .toArray(Part[]::new);
    }

    private void edit(String name, Consumer<FieldRule> change) {
        var field = FieldPath.of(name, columns);
        if (field.column() >= 0) {
            change.accept(edits[field.column()].at(field.path()));
        }
    }

    /** The columns that take part, in the order in which they are hashed. */
    List<Part> parts() {
        return Arrays.asList(parts);
    }

    void write(Row row, Encoder out) {
        for (Part part : parts) {
            part.write(row, out);
        }
    }

    boolean leavesAsIs(int column) {
        return edits[column].keepsAll();
    }

    Value value(Row row, int column) {
        return edits[column].apply(row.value(column));
    }

    boolean keeps(int column) {
        return edits[column].keepsAny();
    }

    /** One column's value as it is hashed; empty if it takes no part. */
    byte[] canonical(Row row, int column) {
        return keeps(column) ? canonical(value(row, column)) : new byte[0];
    }

    private static byte[] canonical(Value value) {
        var out = new Encoder(128);
        writeCanonical(value, out);
        return out.toArray();
    }

    private static void writeSorted(Value.Items list, Encoder out) {
        int start = Cells.open(out, Cells.ITEMS);
        list.items().stream()
                .map(Projection::canonical)
                .sorted(Arrays::compareUnsigned)
                .forEachOrdered(out::raw);
        Cells.close(out, start);
    }

    private static void writeCanonical(Value value, Encoder out) {
        if (value instanceof Value.Numeral number) {
            out.tag(Cells.NUMBER).text(Numbers.plain(number.digits()));
        } else if (value instanceof Value.Items list) {
            int start = Cells.open(out, Cells.ITEMS);
            for (Value item : list.items()) {
                writeCanonical(item, out);
            }
            Cells.close(out, start);
        } else if (value instanceof Value.Members object) {
            String[] names = object.members().keySet().toArray(new String[0]);
            Arrays.sort(names);
            int start = Cells.open(out, Cells.MEMBERS);
            for (String name : names) {
                Value member = object.members().getOrDefault(name, Value.Nothing.NULL);
                if (!(member instanceof Value.Nothing)) {
                    Cells.writeText(out, name);
                    writeCanonical(member, out);
                }
            }
            Cells.close(out, start);
        } else {
            Cells.write(out, value instanceof Value.Nothing ? Value.Nothing.NULL : value);
        }
    }

    /** One column. */
    final class Part {
        private final int column;
        private final byte[] name;
        private final boolean asIs;

        private Part(int column) {
            this.column = column;
            this.asIs = leavesAsIs(column);
            var encoded = new Encoder();
            Cells.writeText(encoded, name());
            this.name = encoded.toArray();
        }

        String name() {
            return columns.folded(column);
        }

        /** Writes the name and the value, or nothing if there is no value. */
        void write(Row row, Encoder out) {
            byte tag = row.tag(column);
            if (asIs && tag == Cells.TEXT) {
                row.copyCell(column, out.raw(name));
            } else if (tag != Cells.EMPTY && tag != Cells.NULL) {
                Value value = asIs ? row.value(column) : value(row, column);
                if (column == unordered && value instanceof Value.Items list) {
                    writeSorted(list, out.raw(name));
                } else if (!(value instanceof Value.Nothing)) {
                    writeCanonical(value, out.raw(name));
                }
            }
        }
    }
}
