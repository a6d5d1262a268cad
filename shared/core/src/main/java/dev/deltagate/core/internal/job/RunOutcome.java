package dev.deltagate.core.internal.job;

import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a run ended, before it is timed and priced as a {@link Report}. */
public record RunOutcome(
        Status status,
        @Nullable String reason,
        List<String> warnings,
        long read,
        Map<String, Counts> views,
        List<String> sources) {
    private static final String SUPERSEDED = "the apply of a newer snapshot has begun";
    private static final int SOURCES_LISTED = 10;

    public static RunOutcome superseded(List<String> sources) {
        return new RunOutcome(Status.SUPERSEDED, SUPERSEDED, List.of(), 0, Map.of(), sources);
    }

    public static RunOutcome failed(String reason, List<String> sources) {
        return new RunOutcome(Status.FAILED, reason, List.of(), 0, Map.of(), sources);
    }

    static RunOutcome of(Run run, Parts parts, GuardResult checked, List<String> found) {
        var views = new LinkedHashMap<String, Counts>();
        checked.tallies().forEach((view, tally) -> views.put(view, tally.toCounts()));
        var warnings = new ArrayList<>(found);
        run.feed().views().stream()
                .filter(view -> !views.containsKey(view.name()))
                .forEach(view -> warnings.add(Warnings.about(run, view.name()) + "skipped, since " + SUPERSEDED));
        String holds = checked.holds().isEmpty() ? null : String.join("; ", checked.holds());
        boolean dry = run.mode() == Mode.DRY_RUN;
        if (holds != null && checked.proceeds()) {
            warnings.add(0, (dry ? "this run would be held: " : "went on past a hold: ") + holds);
        }
        Status status = dry ? Status.PREVIEWED : checked.proceeds() ? Status.APPLIED : Status.HELD;
        return new RunOutcome(
                status, status == Status.APPLIED ? null : holds, warnings, parts.read(), views, parts.uris());
    }

    public Report report(Run run, long now, @Nullable Usage usage) {
        return new Report(
                run.feed().name(),
                run.id(),
                status,
                reason,
                warnings,
                read,
                views,
                run.mode().toString(),
                sources.stream().limit(SOURCES_LISTED).toList(),
                Instant.ofEpochMilli(run.started()),
                Math.max(0, now - run.started()),
                usage);
    }
}
