package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.run.Run;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The fields that each row of a part gets from outside the file: from the caller, or from an S3 folder such as
 * {@code warehouse=AMS/}, which supplies a field only if the feed names it and the file lacks it. For one thread.
 */
final class GivenFields {
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Columns fromCaller;
    private Columns lastOwn = Columns.NONE;
    private Columns lastExtended = Columns.NONE;
    private List<Value> lastAdded = List.of();

    private GivenFields(Columns fromCaller) {
        this.fromCaller = fromCaller;
    }

    static GivenFields of(Run run, String uri) {
        var given = new GivenFields(new Columns(List.copyOf(run.given().keySet())));
        List<String> path = uri.startsWith("s3://") ? List.of(uri.split("/", -1)) : List.of("");
        for (String folder : path.subList(0, path.size() - 1)) {
            String[] pair = folder.split("=", 2);
            run.feed().fieldNames().stream()
                    .filter(field ->
                            pair.length == 2 && field.equalsIgnoreCase(pair[0]) && given.fromCaller.indexOf(field) < 0)
                    .findFirst()
                    .ifPresent(field -> given.values.put(field, pair[1]));
        }
        given.values.putAll(run.given());
        return given;
    }

    Map<String, String> values() {
        return values;
    }

    /** The columns with the given fields after them. */
    @SuppressWarnings("ReferenceEquality") // Only skips work.
    Columns extend(Columns own) {
        if (values.isEmpty()) {
            return own;
        }
        if (own != lastOwn) {
            for (String field : fromCaller.names()) {
                if (own.indexOf(field) >= 0) {
                    throw DeltagateException.input(
                            "the export has a column " + field + " of its own; leave out --set " + field);
                }
            }
            List<String> added = values.keySet().stream()
                    .filter(field -> own.indexOf(field) < 0)
                    .toList();
            lastOwn = own;
            lastExtended = new Columns(
                    Stream.concat(own.names().stream(), added.stream()).toList());
            lastAdded = added.stream()
                    .<Value>map(field -> new Value.Text(values.getOrDefault(field, "")))
                    .toList();
        }
        return lastExtended;
    }

    /** Adds the given fields' cells to a row, and returns its columns. */
    Columns complete(Columns own, Encoder cells) {
        Columns extended = extend(own);
        for (int i = 0; i < lastAdded.size(); i++) {
            Cells.write(cells, lastAdded.get(i));
        }
        return extended;
    }
}
