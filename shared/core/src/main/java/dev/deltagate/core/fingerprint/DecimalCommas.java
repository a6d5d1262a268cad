package dev.deltagate.core.fingerprint;

import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a number with a decimal comma in a field that is normalised as one with a point, which would do nothing. */
public final class DecimalCommas {
    /** An export writes its numbers in one way throughout. */
    public static final int ROWS_WATCHED = 1_000;

    private static final Pattern NUMBER = Pattern.compile("\\h*[-+]?\\d[\\d.\\h]{0,30},\\d+\\h*");

    private final List<String> fields;

    public DecimalCommas(View view) {
        fields = view.comparison().normalize().entrySet().stream()
                .filter(field -> expectsPoint(field.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The first field of the row that has one. */
    public Optional<String> in(Row row) {
        return fields.stream()
                .map(name -> FieldPath.of(name, row.columns()))
                .filter(field -> field.column() >= 0
                        && field.inside(row.value(field.column())) instanceof Value.Text text
                        && NUMBER.matcher(text.text()).matches())
                .map(FieldPath::name)
                .findFirst();
    }

    private static boolean expectsPoint(List<Normalizer> steps) {
        return steps.stream()
                .map(Normalizer::name)
                .filter(name -> name.startsWith("number") || name.startsWith("round"))
                .findFirst()
                .filter(name -> !name.startsWith("number("))
                .isPresent();
    }
}
