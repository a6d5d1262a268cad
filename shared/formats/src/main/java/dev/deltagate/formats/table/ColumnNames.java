package dev.deltagate.formats.table;

import dev.deltagate.core.record.Columns;
import dev.deltagate.formats.io.ReadContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives each column of a table a name of its own. */
final class ColumnNames {
    private ColumnNames() {}

    static String unnamed(int position) {
        return "column" + (position + 1);
    }

    /** Calls the later columns of a name {@code price_2}, {@code price_3}. A key may not rest on which comes first. */
    static Columns distinct(ReadContext context, List<String> written, long line) {
        Set<String> taken = written.stream().map(Columns::fold).collect(Collectors.toCollection(HashSet::new));
        var lastNumber = new HashMap<String, Integer>();
        var names = new ArrayList<String>();
        for (String name : written) {
            String plain = Columns.fold(name);
            int number = lastNumber.getOrDefault(plain, 0) + 1;
            while (number > 1 && !taken.add(plain + "_" + number)) {
                number++;
            }
            lastNumber.put(plain, number);
            names.add(number == 1 ? name : name + "_" + number);
            if (number > 1 && (isKey(context, name) || isKey(context, name + "_" + number))) {
                throw context.refuse(
                        line,
                        "the header repeats \"" + name
                                + "\", which the key names; rename one column, or list the columns in input.header and set input.skip-first: "
                                + line);
            }
        }
        return context.columns(names, line);
    }

    private static boolean isKey(ReadContext context, String name) {
        return context.feed().views().stream()
                .flatMap(view -> view.key().stream())
                .anyMatch(name::equalsIgnoreCase);
    }
}
