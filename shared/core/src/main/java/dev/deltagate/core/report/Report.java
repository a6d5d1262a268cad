package dev.deltagate.core.report;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.StoredFormat;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run did. Its reason, warnings and changed fields may quote names from the input, so logs get {@link #figures}.
 *
 * @param reason why the run was held, superseded or failed; for a dry run, why it would be held
 * @param skipped lines that are no record: titles, repeated headers, rules, totals and trailers
 * @param views for a failed run, only what it had sent
 * @param mode as {@code Mode} spells it
 * @param sources the first of the parts' URIs
 */
public record Report(
        String feed,
        String run,
        Status status,
        @Nullable String reason,
        List<String> warnings,
        long read,
        long skipped,
        Map<String, Counts> views,
        String mode,
        List<String> sources,
        Instant started,
        long millis,
        @Nullable Usage usage) {
    private static final int SOURCES_LISTED = 10;
    private static final int LONGEST_TEXT = 2_000;

    public Report {
        reason = reason == null ? null : shorten(reason);
        warnings = warnings.stream().map(Report::shorten).toList();
        sources = sources.stream().limit(SOURCES_LISTED).map(Report::shorten).toList();
    }

    /** A list of thousands of columns must not make a report or an error too large to store or pass on. */
    public static String shorten(String text) {
        if (text.length() <= LONGEST_TEXT) {
            return text;
        }
        int end = LONGEST_TEXT - "...".length();
        return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end) + "...";
    }

    /** The sum over all views. */
    public long total(Verdict verdict) {
        return views.values().stream().mapToLong(counts -> counts.of(verdict)).sum();
    }

    /** For a run that has only just begun. It counts as failed until it has {@link #ended}. */
    public static Report begun(String feed, String run, String mode, List<String> sources, long started) {
        Instant time = Instant.ofEpochMilli(started);
        return new Report(feed, run, Status.FAILED, null, List.of(), 0, 0, Map.of(), mode, sources, time, 0, null);
    }

    /** The same run, ended without figures. */
    public Report ended(Status how, String why) {
        return ended(how, why, List.of(), 0, Map.of());
    }

    /** The same run, with another ending. */
    public Report ended(Status how, @Nullable String why, List<String> notes, long rows, Map<String, Counts> counts) {
        return new Report(feed, run, how, why, notes, rows, skipped, counts, mode, sources, started, millis, usage);
    }

    public Report skipping(long lines) {
        return new Report(
                feed, run, status, reason, warnings, read, lines, views, mode, sources, started, millis, usage);
    }

    /** With the time that the run took, and what it asked of AWS. */
    public Report with(long took, @Nullable Usage used) {
        return new Report(
                feed, run, status, reason, warnings, read, skipped, views, mode, sources, started, took, used);
    }

    /** The documented form without any text that could come from records: for logs and executions' histories. */
    public Map<String, @Nullable Object> figures() {
        Map<String, @Nullable Object> json = bare(null, List.of()).toMap();
        json.remove("reason");
        json.remove("warnings");
        json.put("warningCount", warnings.size());
        return json;
    }

    /** With other words, and no changed fields. */
    Report bare(@Nullable String why, List<String> notes) {
        var counts = new LinkedHashMap<String, Counts>();
        views.forEach((view, all) ->
                counts.put(view, new Counts(all.verdicts(), all.conflicts(), all.withheld(), all.refused(), Map.of())));
        return ended(status, why, notes, read, counts);
    }

    /** The documented form, as maps and lists that {@link Json} writes. */
    public Map<String, @Nullable Object> toMap() {
        var counts = new LinkedHashMap<String, Object>();
        views.forEach((view, figures) -> counts.put(view, figures.toMap()));
        var json = new LinkedHashMap<String, @Nullable Object>();
        json.put("version", StoredFormat.REPORT.version());
        json.put("feed", feed);
        json.put("run", run);
        json.put("status", status.toString());
        json.put("reason", reason);
        json.put("warnings", warnings);
        json.put("read", read);
        json.put("skipped", skipped);
        json.put("views", counts);
        json.put("mode", mode);
        json.put("sources", sources);
        json.put("started", started.toString());
        json.put("millis", millis);
        if (usage != null) {
            json.put("usage", usage);
        }
        return json;
    }

    public String toJson() {
        return Json.write(toMap());
    }

    public static Report fromJson(String json) {
        Stored stored = StoredFormat.REPORT.read(Stored.class, json);
        var views = new LinkedHashMap<String, Counts>();
        stored.views().forEach((view, counts) -> views.put(view, Counts.fromMap(counts)));
        long started = Instant.parse(stored.started).toEpochMilli();
        return begun(stored.feed, stored.run, stored.mode, stored.sources, started)
                .ended(stored.status, stored.reason, stored.warnings, stored.read, views)
                .skipping(stored.skipped)
                .with(stored.millis, stored.usage);
    }

    /** The JSON form's members, for reading. */
    public record Stored(
            String feed,
            String run,
            Status status,
            @Nullable String reason,
            List<String> warnings,
            long read,
            long skipped,
            Map<String, Map<String, Object>> views,
            String mode,
            List<String> sources,
            String started,
            long millis,
            @Nullable Usage usage) {}
}
