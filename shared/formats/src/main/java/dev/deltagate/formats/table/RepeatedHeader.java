package dev.deltagate.formats.table;

import dev.deltagate.core.record.Columns;
import dev.deltagate.formats.io.Chars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Watches a table's cells for its header coming again, as where two exports were joined. */
final class RepeatedHeader {
    /** As written and in lower case, with an empty one for a column that has none. */
    private final List<String> names;

    private final Set<String> nameSet;

    /** A bit for the length of each name, and one for its first letter. They rule out most rows at their first cell. */
    private long lengths;

    private long initials;
    private final List<String> cells = new ArrayList<>();
    private boolean possible = true;

    RepeatedHeader(List<String> written) {
        names = written.stream().map(Columns::fold).toList();
        nameSet = Set.copyOf(names);
        for (String name : written) {
            lengths |= 1L << name.length();
            initials |= name.isEmpty() ? 0 : 1L << Character.toLowerCase(name.charAt(0));
        }
    }

    void cell(char[] chars, int offset, int length) {
        possible = possible && mayBeName(chars, offset, length) && add(new String(chars, offset, length));
    }

    private boolean mayBeName(char[] chars, int offset, int length) {
        if (length == 0 || Chars.isPad(chars[offset]) || Chars.isPad(chars[offset + length - 1])) {
            return true;
        }
        return (lengths & (1L << length)) != 0 && (initials & (1L << Character.toLowerCase(chars[offset]))) != 0;
    }

    private boolean add(String cell) {
        String name = Columns.fold(TopRow.clean(cell));
        cells.add(name);
        return nameSet.contains(name);
    }

    /** Whether the row is the header. */
    boolean found() {
        return possible && cells.equals(names);
    }

    /** Whether the row has the header's names, in whatever order. */
    boolean foundInAnyOrder() {
        return possible && cells.size() == names.size() && Set.copyOf(cells).equals(nameSet);
    }

    void reset() {
        cells.clear();
        possible = true;
    }
}
