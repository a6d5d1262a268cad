package dev.deltagate.core.internal.split;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.FieldPath;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that a view's settings rely on, and that no row has had so far. */
final class UnseenFields {
    private final Set<String> names = new LinkedHashSet<>();
    private List<FieldPath> paths = List.of();
    private @Nullable Columns among;

    UnseenFields(View view) {
        Stream.of(
                        view.key(),
                        view.comparison().fields(),
                        view.dedupeBy(),
                        view.shape().omit(),
                        view.shape().lineFields())
                .forEach(names::addAll);
    }

    @SuppressWarnings("ReferenceEquality") // Only skips work.
    void look(Row row) {
        if (names.isEmpty()) {
            return;
        }
        if (row.columns() != among) {
            among = row.columns();
            paths = names.stream()
                    .map(name -> FieldPath.of(name, row.columns()))
                    .toList();
        }
        for (FieldPath path : paths) {
            if (path.existsIn(row)) {
                names.remove(path.name());
            }
        }
    }

    List<String> names() {
        return List.copyOf(names);
    }
}
