package dev.deltagate.core.diff;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.FieldDigests;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Numbers;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import java.util.Comparator;
import java.util.List;

/** Names the columns in which a changed record differs, as {@code track-fields} would. For one thread. */
final class ChangedColumns {
    private final Fingerprinter fingerprinter;
    private final boolean typesCount;

    /** Unless {@code typesCount}, a number or a boolean equals the text that spells it. */
    ChangedColumns(View view, boolean typesCount) {
        this.fingerprinter = new Fingerprinter(view);
        this.typesCount = typesCount;
    }

    /** In the order of the new record's columns, and then those that it lost. */
    List<String> between(Key key, Row before, Row after) {
        Columns columns = after.columns();
        List<String> changed = FieldDigests.changed(
                fingerprinter.fieldDigests(before, key), fingerprinter.fieldDigests(after, key), columns);
        return requireNonNullElse(changed, columns.names()).stream()
                .filter(column ->
                        typesCount || !alike(Difference.valueIn(before, column), Difference.valueIn(after, column)))
                .map(column -> columns.spell(before.columns().spell(column)))
                .sorted(Comparator.comparing(columns::indexOf, Integer::compareUnsigned))
                .toList();
    }

    private static boolean alike(Value one, Value other) {
        return spells(one, other) || spells(other, one);
    }

    private static boolean spells(Value plain, Value typed) {
        String text = plain instanceof Value.Text || plain instanceof Value.Nothing ? Keys.text(plain) : null;
        if (text == null) {
            return false;
        }
        // 9.50 spells the number 9.5, but a code such as 007 is not the number 7.
        boolean number = typed instanceof Value.Numeral && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?");
        String spelling = Keys.text(typed);
        return typed instanceof Value.Bool
                ? text.equalsIgnoreCase(spelling)
                : (number ? Numbers.plain(text) : text).equals(spelling);
    }
}
