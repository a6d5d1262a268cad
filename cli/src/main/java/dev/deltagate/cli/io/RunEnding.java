package dev.deltagate.cli.io;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.spool.LocalSpool;
import java.util.List;
import java.util.Optional;

/** Records and tells how a run ended, once: the run's own thread and a {@link StopSignal} may both try. */
public final class RunEnding {
    private final Engine engine;
    private final Run run;
    private final List<String> sources;
    private final ReportFile file;
    private final Terminal terminal;
    private boolean told;

    public RunEnding(Engine engine, Run run, List<String> sources, ReportFile file, Terminal terminal) {
        this.engine = engine;
        this.run = run;
        this.sources = sources;
        this.file = file;
        this.terminal = terminal;
    }

    /** For a run that returned its report. */
    public synchronized void finished(Report report) {
        if (!told) {
            file.write(report);
            told = true;
        }
    }

    /** For a run that threw. The engine's stored report is preferred, since it counts what was sent. */
    public synchronized void failed(DeltagateException cause) {
        end(cause, false);
    }

    /** For a run whose process ends before the engine can store a report. */
    public synchronized void abandoned(DeltagateException cause) {
        end(cause, true);
    }

    private void end(DeltagateException cause, boolean store) {
        if (told) {
            return;
        }
        told = true;
        Report report;
        try (var spool = new LocalSpool()) {
            report = engine.failed(run, sources, cause, Resources.of(Outputs.NONE, spool));
        }
        terminal.say("deltagate: " + cause.getMessage());
        try {
            Optional<Report> stored = engine.runs().find(report.feed(), report.run());
            if (stored.isEmpty() && store && run.mode() != Mode.DRY_RUN) {
                engine.runs().save(report);
            }
            report = stored.orElse(report);
        } catch (DeltagateException e) {
            // The ledger may be the very thing that failed.
            cause.addSuppressed(e);
        }
        tellSent(report);
        try {
            file.write(report);
        } catch (DeltagateException e) {
            cause.addSuppressed(e);
        }
    }

    private void tellSent(Report report) {
        long added = report.total(Verdict.NEW);
        long changed = report.total(Verdict.CHANGED);
        long deleted = report.total(Verdict.DELETED);
        if (added + changed + deleted > 0) {
            terminal.say((run.mode().sends() ? "sent" : "stored") + " before that: " + added + " new, " + changed
                    + " changed, " + deleted + " deleted (run " + report.run() + ")");
        }
    }
}
