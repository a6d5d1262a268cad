package dev.deltagate.cli.text;

import dev.deltagate.core.report.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** An explanation, as people read it. */
public final class Explanations {
    private Explanations() {}

    public static List<String> of(Explanation it) {
        String key = it.key().entrySet().stream()
                .map(part -> part.getKey() + "=" + part.getValue())
                .collect(Collectors.joining(", "));
        var lines = new ArrayList<String>();
        lines.add(it.feed() + ", view " + it.view() + ", key " + key);
        lines.add("  ledger: " + it.state() + " (" + it.meaning() + ")");
        if (it.fingerprint() != null) {
            lines.add("  fingerprint: " + it.fingerprint());
        }
        if (it.expires() != null) {
            lines.add("  expires: " + it.expires());
        }
        if (it.missingSnapshots() > 0) {
            lines.add("  missing from the last " + Summary.count(it.missingSnapshots(), "snapshot"));
        }
        for (Explanation.Finding row : it.rows()) {
            String where = row.uri() == null ? "the file" : row.uri() + ", line " + row.line();
            lines.add("  " + where + ": " + row.verdict() + ", would " + (row.sent() ? "" : "not ") + "be sent: "
                    + row.reason());
        }
        if (it.hold() != null) {
            lines.add("  a run would be held: " + it.hold());
        }
        return lines;
    }
}
