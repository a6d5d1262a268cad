package dev.deltagate.core.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A page's answer.
 *
 * @param records per record, in the order given: its mark in each view
 */
public record PageResult(Report report, List<Map<String, Mark>> records) {
    /** The documented form, as maps and lists that {@code Json} writes. */
    public Map<String, Object> toMap() {
        var listed = new ArrayList<Listed>();
        for (Map<String, Mark> marks : records) {
            var views = new LinkedHashMap<String, Object>();
            marks.forEach((view, mark) -> views.put(view, mark.toMap()));
            listed.add(new Listed(listed.size(), views));
        }
        var json = new LinkedHashMap<String, Object>(Map.of("report", report.toMap()));
        json.put("records", listed);
        return json;
    }

    public record Listed(int index, Map<String, Object> views) {}

    /**
     * One record's verdict in one view.
     *
     * @param token after a check, for a new or changed record
     * @param reason for a duplicate or a reject
     */
    public record Mark(
            Verdict verdict,
            @Nullable String token,
            @Nullable String reason) {
        Map<String, String> toMap() {
            var json = new LinkedHashMap<String, String>();
            json.put("verdict", verdict.toString());
            if (token != null) {
                json.put("token", token);
            }
            if (reason != null) {
                json.put("reason", reason);
            }
            return json;
        }
    }
}
