package dev.deltagate.bench.sections;

import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Times;
import java.util.Locale;

/** In the order that they run. The last three share the ledger of a million rows, and pages leave it short of deletes. */
public enum Section {
    CLI,
    STARTUP,
    HEAP,
    SHAPES,
    FORMATS,
    UNITS,
    SCOPE,
    TTL,
    DELIVERY,
    COLD,
    ENTRIES,
    SNAPSHOT,
    STEPS,
    PAGES;

    public void run(Bench bench) throws Exception {
        Times.Work work = switch (this) {
            case CLI -> () -> CommandLineRuns.againstDuckDb(bench);
            case STARTUP -> () -> CommandLineRuns.startUp(bench);
            case HEAP -> () -> CommandLineRuns.smallHeap(bench);
            case SHAPES -> () -> Shapes.run(bench);
            case FORMATS -> () -> Formats.run(bench);
            case UNITS -> () -> Snapshots.units(bench);
            case SCOPE -> () -> Snapshots.oneScope(bench);
            case TTL -> () -> Renewals.run(bench);
            case DELIVERY -> () -> TargetDelivery.run(bench);
            case COLD -> () -> ColdStart.run(bench);
            case ENTRIES -> () -> EntryPoints.run(bench);
            case SNAPSHOT -> () -> Snapshots.run(bench);
            case STEPS -> () -> StateMachine.run(bench);
            case PAGES -> () -> Pages.run(bench);
        };
        work.run();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
