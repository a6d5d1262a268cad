package dev.deltagate.core.diff;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.Engine;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.Shape;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Routes;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/**
 * How two exports differ. The old one is run against an empty ledger, and the new one against what that run sent, so the
 * answer is what a feed would send. Nothing is stored.
 *
 * @param warnings about rows that took no part in the comparison
 */
public record Diff(Differences differences, long unchanged, List<String> warnings) {
    /**
     * What to compare.
     *
     * @param typesCount false for exports in different formats, of which one may have only text
     * @param given fields that every row of both gets
     */
    public record Request(
            Feed feed, View view, Source old, Source current, boolean typesCount, Map<String, String> given) {}

    /** The differences lie in the spool, and can be read until the caller closes it. */
    public static Diff of(Request request, Spool spool, Scheduler scheduler, Progress progress) {
        View view = snapshotOf(request.view());
        var feed = new Feed(request.feed().name(), request.feed().input(), List.of(view));
        // Forced, since no guard and no unreadable row may keep a difference from being shown.
        Run run = Run.ofFiles(feed, Mode.FORCE, scheduler).giving(request.given());
        var warnings = new ArrayList<String>();

        var nothing = new SpooledChanges(spool, "nothing");
        var old = new SpooledChanges(spool, "old");
        run(new Engine(new ExportAsLedger(nothing), scheduler), run, request.old(), old, progress, warnings);
        var changes = new SpooledChanges(spool, "changes");
        Report report = run(
                new Engine(new ExportAsLedger(old), scheduler), run, request.current(), changes, progress, warnings);

        var differences = new Differences(view, spool, old, changes, new ChangedColumns(view, request.typesCount()));
        long inBoth = report.total(Verdict.UNCHANGED) + report.total(Verdict.CHANGED);
        return new Diff(differences, inBoth - differences.count(Verdict.CHANGED), warnings);
    }

    private static Report run(
            Engine engine, Run run, Source export, SpooledChanges sink, Progress progress, List<String> warnings) {
        var firstReject = new AtomicReference<String>();
        Sink rejects = (rows, beforeCall) -> {
            rows.forEach(row -> firstReject.compareAndSet(
                    null, ", such as line " + row.origin().line() + ": " + row.reason()));
            return Answer.allAccepted(rows);
        };
        Report report;
        try (var spool = new LocalSpool()) {
            var outputs = new Routes(view -> sink, view -> null, view -> rejects, Outputs.NONE);
            report = engine.run(
                    run, List.of(export), Resources.of(outputs, spool).showing(progress));
        }
        sink.finish();
        long rejected = report.total(Verdict.REJECTED);
        if (rejected > 0) {
            warnings.add(export.uri() + ": " + rows(rejected) + " rejected and not compared"
                    + requireNonNullElse(firstReject.get(), ""));
        }
        long conflicts =
                report.views().values().stream().mapToLong(Counts::conflicts).sum();
        if (conflicts > 0) {
            warnings.add(export.uri() + ": " + rows(conflicts)
                    + " not compared, because another row has the same key and other values; use a longer key");
        }
        return report;
    }

    private static String rows(long count) {
        return count + (count == 1 ? " row was" : " rows were");
    }

    /** A key that the new export lacks is a difference at once, in any scope, whatever the feed would do about it. */
    private static View snapshotOf(View view) {
        Shape shape = view.shape();
        var unscoped = new Shape(shape.where(), shape.select(), shape.omit(), shape.group(), List.of());
        return new View(
                view.name(),
                view.key(),
                true,
                view.comparison(),
                null,
                view.keep(),
                view.screening(),
                unscoped,
                view.dedupe(),
                view.guard(),
                1,
                false,
                false,
                view.queues(),
                null);
    }
}
