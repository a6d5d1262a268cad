package dev.deltagate.core.report;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One view's figures. A held or previewed run gives what would have happened.
 *
 * @param conflicts duplicates that differ from the row kept for their key
 * @param withheld deletes not sent because the run had rows without a readable key
 * @param refused those of the rejected that were changes, which their target or queue refused and which stay owed
 * @param changedFields changes per column, most first, with {@code track-fields}
 */
public record Counts(
        Map<Verdict, Long> verdicts, long conflicts, long withheld, long refused, Map<String, Long> changedFields) {
    public long of(Verdict verdict) {
        return verdicts.getOrDefault(verdict, 0L);
    }

    /** The new, changed and deleted. */
    public long sent() {
        return of(Verdict.NEW) + of(Verdict.CHANGED) + of(Verdict.DELETED);
    }

    Map<String, Object> toMap() {
        var json = new LinkedHashMap<String, Object>();
        for (Verdict verdict : Verdict.values()) {
            json.put(verdict.toString(), of(verdict));
        }
        json.put("conflicts", conflicts);
        if (withheld > 0) {
            json.put("withheld", withheld);
        }
        if (refused > 0) {
            json.put("refused", refused);
        }
        if (!changedFields.isEmpty()) {
            json.put("changedFields", changedFields);
        }
        return json;
    }

    static Counts fromMap(Map<?, ?> json) {
        var verdicts = new EnumMap<Verdict, Long>(Verdict.class);
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict, number(json, verdict.toString()));
        }
        var fields = new LinkedHashMap<String, Long>();
        if (json.get("changedFields") instanceof Map<?, ?> stored) {
            stored.keySet().forEach(name -> fields.put(name.toString(), number(stored, name)));
        }
        return new Counts(
                verdicts, number(json, "conflicts"), number(json, "withheld"), number(json, "refused"), fields);
    }

    private static long number(Map<?, ?> json, Object name) {
        return json.get(name) instanceof Number number ? number.longValue() : 0;
    }
}
