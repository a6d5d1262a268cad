package dev.deltagate.core.internal.job;

import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Words how a run ended. The engine then adds its time and its cost. */
public final class Reports {
    private static final String SUPERSEDED = "the apply of a newer snapshot has begun";

    private Reports() {}

    public static Report superseded(Run run, List<String> sources) {
        return begun(run, sources).ended(Status.SUPERSEDED, SUPERSEDED);
    }

    public static Report begun(Run run, List<String> sources) {
        return Report.begun(run.feed().name(), run.id(), run.mode().toString(), sources, run.started());
    }

    static Report of(Run run, Parts parts, GuardResult checked, List<String> found) {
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
        return begun(run, parts.uris())
                .ended(status, status == Status.APPLIED ? null : holds, warnings, parts.read(), views)
                .skipping(parts.skipped());
    }
}
