package dev.deltagate.cli.text;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.delivery.target.RequestPreview;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The first few changes of each view and kind, and the first requests to its target, for a dry run's summary. */
public final class Samples {
    private static final int PER_KIND = 3;
    private static final int LONGEST = 100;

    private final Map<String, List<String>> byKind = new LinkedHashMap<>();
    private final RequestPreview requests = new RequestPreview();

    /** {@code prefix} tells one view's samples from another's. */
    public Sink watching(Sink sink, View view, String prefix) {
        Sink noting = (changes, beforeCall) -> {
            changes.forEach(change -> note(change, prefix));
            return sink.publish(changes, beforeCall);
        };
        return view.target() == null ? noting : requests.before(noting, view.target());
    }

    public synchronized List<String> lines() {
        var lines = new ArrayList<String>();
        byKind.forEach(
                (kind, samples) -> samples.forEach(sample -> lines.add("  for example, " + kind + " " + sample)));
        lines.addAll(requests.lines());
        return lines;
    }

    private synchronized void note(Change change, String prefix) {
        List<String> samples = byKind.computeIfAbsent(prefix + change.op(), kind -> new ArrayList<>());
        if (samples.size() < PER_KIND) {
            String text = describe(change);
            samples.add(text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text);
        }
    }

    private static String describe(Change change) {
        Row record = change.record();
        if (change.key().isEmpty() && record != null) {
            // Without a key, the record is all there is to show.
            return IntStream.range(0, record.columns().size())
                    .mapToObj(column -> Keys.text(record.value(column)))
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", "));
        }
        List<String> fields = change.changedFields();
        return String.join(",", change.key().values()) + (fields == null ? "" : " (" + String.join(", ", fields) + ")");
    }
}
