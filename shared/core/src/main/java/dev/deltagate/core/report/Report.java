package dev.deltagate.core.report;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.ledger.StoredFormat;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run did. Its reason, warnings and changed fields may quote names from the input, so logs get {@link #figures}.
 *
 * @param reason why the run was held, superseded or failed; for a dry run, why it would be held
 * @param mode {@code apply}, {@code dry-run}, {@code baseline} or {@code force}
 * @param sources the first of the parts' URIs
 */
public record Report(
        String feed,
        String run,
        Status status,
        @Nullable String reason,
        List<String> warnings,
        long read,
        Map<String, Counts> views,
        String mode,
        List<String> sources,
        Instant started,
        long millis,
        @Nullable Usage usage) {
    private static final int LONGEST_TEXT = 2_000;

    public Report {
        reason = reason == null ? null : shorten(reason);
        warnings = warnings.stream().map(Report::shorten).toList();
        sources = sources.stream().map(Report::shorten).toList();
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

    public Report with(@Nullable Usage used) {
        return new Report(feed, run, status, reason, warnings, read, views, mode, sources, started, millis, used);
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
        views.forEach(
                (view, all) -> counts.put(view, new Counts(all.verdicts(), all.conflicts(), all.withheld(), Map.of())));
        return new Report(feed, run, status, why, notes, read, counts, mode, sources, started, millis, usage);
    }

    /** The documented form, as maps and lists that {@link Json} writes. */
    public Map<String, @Nullable Object> toMap() {
        var counts = new LinkedHashMap<String, Object>();
        views.forEach((view, figures) -> counts.put(view, figures.toMap()));
        var json = new LinkedHashMap<String, @Nullable Object>();
        json.put("version", StoredFormat.VERSION);
        json.put("feed", feed);
        json.put("run", run);
        json.put("status", status.toString());
        json.put("reason", reason);
        json.put("warnings", warnings);
        json.put("read", read);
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
        Stored stored = Json.read(Stored.class, json);
        StoredFormat.check(stored.version());
        var views = new LinkedHashMap<String, Counts>();
        stored.views().forEach((view, counts) -> views.put(view, Counts.fromMap((Map<?, ?>) counts)));
        return new Report(
                stored.feed(),
                stored.run(),
                Status.valueOf(stored.status().toUpperCase(Locale.ROOT)),
                stored.reason(),
                stored.warnings(),
                stored.read(),
                views,
                stored.mode(),
                stored.sources(),
                Instant.parse(stored.started()),
                stored.millis(),
                stored.usage());
    }

    /** The JSON form's members, for reading. */
    public record Stored(
            int version,
            String feed,
            String run,
            String status,
            @Nullable String reason,
            List<String> warnings,
            long read,
            Map<String, Object> views,
            String mode,
            List<String> sources,
            String started,
            long millis,
            @Nullable Usage usage) {}
}
