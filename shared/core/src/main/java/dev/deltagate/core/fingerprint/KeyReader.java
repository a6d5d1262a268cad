package dev.deltagate.core.fingerprint;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a view's key out of rows with the same columns. */
final class KeyReader {
    private final List<FieldPath> fields;
    private final Projection normalized;
    private final @Nullable FieldPath plain;

    KeyReader(View view, Columns columns) {
        fields = view.key().stream().map(name -> FieldPath.of(name, columns)).toList();
        normalized =
                new Projection(columns, view.key(), List.of(), view.comparison().normalize());
        boolean single = fields.size() == 1 && fields.get(0).column() >= 0;
        plain = single && normalized.leavesAsIs(fields.get(0).column()) ? fields.get(0) : null;
    }

    /** Writes the key and returns null, or returns why the row has no usable key. */
    @Nullable
    String read(Row row, Encoder out) {
        String problem = null;
        if (plain != null && plain.startsVisibly(row)) {
            int start = row.contentStart(plain.column());
            out.raw(row.array(), start, row.contentEnd(plain.column()) - start);
        } else {
            problem = readParts(row, out);
        }
        if (out.size() > Limits.KEY_BYTES) {
            out.resize(0);
            return "the key " + names() + " is longer than the limit of " + Limits.KEY_BYTES + " bytes";
        }
        return problem;
    }

    private @Nullable String readParts(Row row, Encoder out) {
        var parts = new ArrayList<String>();
        boolean blank = true;
        for (FieldPath field : fields) {
            String part = field.column() < 0 ? "" : Keys.text(field.inside(normalized.value(row, field.column())));
            if (part == null) {
                return "the key field " + field.name() + " is not a single value of valid text";
            }
            parts.add(part);
            blank &= part.isBlank();
        }
        if (blank) {
            return "the key " + names() + " is blank";
        }
        out.raw(Key.ofParts(parts).utf8());
        return null;
    }

    private String names() {
        return fields.stream().map(FieldPath::name).toList().toString();
    }
}
