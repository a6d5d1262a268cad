package dev.deltagate.core.record;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top-level field names of a row, in order. Work is cached per instance, so readers reuse one while they can. */
public final class Columns {
    public static final Columns NONE = new Columns(List.of());

    /** Those of a row that could not be split into fields. */
    public static final Columns MALFORMED = new Columns(List.of("cells"));

    private final List<String> names;
    private final List<String> folded = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final byte[] encoded;

    /**
     * Checks the names.
     *
     * @throws DeltagateException if there are too many, or one repeats in any letter case; the reader adds the place
     */
    public Columns(List<String> names) {
        if (names.size() > Limits.COLUMNS) {
            throw DeltagateException.limit(names.size() + " columns are more than the limit of " + Limits.COLUMNS);
        }
        this.names = List.copyOf(names);
        var out = new Encoder().number(names.size());
        for (String name : names) {
            String plain = fold(name);
            if (positions.putIfAbsent(plain, folded.size()) != null) {
                throw DeltagateException.input("the name \"" + name + "\" is repeated; give each column its own"
                        + " (letter case does not count). The columns are: " + String.join(", ", names));
            }
            folded.add(plain);
            Cells.writeText(out, name);
        }
        encoded = out.toArray();
    }

    static Columns decode(Decoder in) {
        var names = new ArrayList<String>();
        for (int left = in.count(); left > 0; left--) {
            names.add(Cells.readText(in));
        }
        return new Columns(names);
    }

    /** The form in which top-level names are compared. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public List<String> names() {
        return names;
    }

    public String folded(int position) {
        return folded.get(position);
    }

    public int size() {
        return names.size();
    }

    /** The position of a name in any letter case, or -1. */
    public int indexOf(String name) {
        return positions.getOrDefault(fold(name), -1);
    }

    /** The name in this list's letter case, if the list has it. */
    public String spell(String name) {
        return indexOf(name) < 0 ? name : names.get(indexOf(name));
    }

    /** The column that a configured field reads, or -1: the one of that name, else the one its dotted path starts in. */
    public int columnOf(String field) {
        int column = indexOf(field);
        for (int dot = field.lastIndexOf('.'); column < 0 && dot > 0; dot = field.lastIndexOf('.', dot - 1)) {
            column = indexOf(field.substring(0, dot));
        }
        return column;
    }

    byte[] encoded() {
        return encoded;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Columns columns && names.equals(columns.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return String.join(", ", names);
    }
}
