package dev.deltagate.core;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.job.CommitAndResend;
import dev.deltagate.core.internal.job.Explainer;
import dev.deltagate.core.internal.job.Job;
import dev.deltagate.core.internal.job.PageVerdicts;
import dev.deltagate.core.internal.job.Reports;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.internal.work.ShardCache;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.report.CommitResult;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.Spool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every entry point calls. Thread-safe. Each call that throws {@link DeltagateException} has lost nothing and is
 * safe to repeat. Deadlines are as in {@link Resources#deadline}.
 */
public final class Engine {
    private final Services services;

    public Engine(Ledger ledger, Scheduler scheduler) {
        this(ledger, scheduler, 0);
    }

    /** For a process that serves many pages, and may keep up to {@code cacheBytes} of the ledger in memory. */
    public Engine(Ledger ledger, Scheduler scheduler, long cacheBytes) {
        this.services = new Services(ledger, scheduler, new ShardCache(cacheBytes));
    }

    public Scheduler scheduler() {
        return services.scheduler();
    }

    public RunStore runs() {
        return new RunStore(services.ledger().documents());
    }

    /** Runs a file, or several as parts of one. Unless it is a dry run, {@link #runs} keeps its report, even if failed. */
    public Report run(Run run, List<? extends Source> parts, Resources resources) {
        Job job = null;
        Report outcome;
        try {
            job = Job.open(new RunContext(run, services, resources, null), parts.size());
            outcome = job.runWhole(parts);
        } catch (DeltagateException e) {
            try {
                Report failed = failed(run, parts.stream().map(Source::uri).toList(), e, resources);
                keep(failed.ended(Status.FAILED, failed.reason(), List.of(), 0, job == null ? Map.of() : job.sent()));
            } catch (DeltagateException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
        return keep(report(outcome, resources));
    }

    /** The report of a run that threw. It is not stored. */
    public Report failed(Run run, List<String> sources, DeltagateException cause, Resources resources) {
        return report(Reports.begun(run, sources).ended(Status.FAILED, String.valueOf(cause.getMessage())), resources);
    }

    /** The same steps as {@link #run}, for a state machine to take one by one. */
    public StagedRun staged(Run run, Resources resources) {
        return new StagedRun(this, new RunContext(run, services, resources, null));
    }

    /**
     * Runs a page, made by {@link Run#ofPage}. A held page has no records in its answer.
     *
     * @throws DeltagateException {@code CONFLICT} if it would write to a snapshot that does not allow pages
     */
    public PageResult page(Run run, Source source, Resources resources) {
        for (View view : run.feed().views()) {
            if ((view.snapshot() || view.grouped()) && !view.allowPages() && run.mode() != Mode.DRY_RUN) {
                String problem = view.snapshot()
                        ? " is a snapshot, and its next file would undo a page"
                        : " groups rows, and a page might have only some lines of a record";
                throw DeltagateException.plain(
                        DeltagateException.Kind.CONFLICT,
                        "feed " + run.feed().name() + problem + "; upload the whole file, or set allow-pages: true");
            }
        }
        var verdicts = new PageVerdicts(run);
        Job job = Job.open(new RunContext(run, services, resources, verdicts), 1);
        verdicts.issueTokensFor(job.viewStates());
        return verdicts.page(report(job.runWhole(List.of(source)), resources));
    }

    /** Stores the fingerprints of checked records that the target accepted. One bad token refuses them all. */
    public CommitResult commit(Feed feed, List<String> tokens, long deadline) {
        return new CommitAndResend(services, feed, deadline).commit(tokens);
    }

    /** Makes the next run send these keys again, or delete them if it is a snapshot that lacks them. */
    public void resend(Feed feed, View view, Collection<Key> keys, long deadline) {
        new CommitAndResend(services, feed, deadline).resend(view, keys);
    }

    /** Makes the next run send every stored key again, and returns their number. Deletes stay under the guard. */
    public long resendAll(Feed feed, View view, long deadline) {
        return new CommitAndResend(services, feed, deadline).resendAll(view);
    }

    /**
     * Makes the next run repeat what an earlier one sent, and returns the number of keys by view.
     *
     * @param run its id, or {@code last}
     * @throws DeltagateException {@code CONFLICT} if its keys are not kept
     */
    public Map<String, Long> resendRun(Feed feed, String run, long deadline) {
        String id = run.equals("last")
                ? runs().recent(feed.name(), 1).stream()
                        .map(Report::run)
                        .findFirst()
                        .orElse(run)
                : run;
        return new CommitAndResend(services, feed, deadline).resendRun(runs().get(feed.name(), id), StagedRun.TASKS);
    }

    /** Whether the feed needs a ledger, and no run has begun one. */
    public boolean lacksLedger(Feed feed) {
        List<View> remembering = feed.views().stream().filter(View::usesLedger).toList();
        return !remembering.isEmpty()
                && remembering.stream()
                        .allMatch(view -> services.states(feed).read(view).revision() == 0);
    }

    /** Accepts the feed's present settings, and returns the views for which they differed. */
    public List<String> acceptSettings(Feed feed) {
        ViewStates states = services.states(feed);
        var accepted = new ArrayList<String>();
        for (View view : feed.views()) {
            VersionedViewState known = states.read(view);
            if (known.state().settingsDiffer(view) || !states.replacedBy(known).isEmpty()) {
                Edition next = known.state().editionFor(view);
                states.update(view, known, state -> state.adopting(next));
                accepted.add(view.name());
            }
        }
        return accepted;
    }

    /** Says what the ledger holds for a key. */
    public Explanation explain(Feed feed, View view, Key key) {
        return new Explainer(services, feed, view, key).stored();
    }

    /** Says, too, what a run of these parts would do with the key. It sends and stores nothing. */
    public Explanation explain(Run dryRun, View view, Key key, List<? extends Source> parts, Spool spool) {
        return new Explainer(services, dryRun.feed(), view, key).against(dryRun, parts, spool);
    }

    Report keep(Report report) {
        if (!report.mode().equals(Mode.DRY_RUN.toString())) {
            runs().save(report);
        }
        return report;
    }

    Report timed(Report outcome, @Nullable Usage usage) {
        return outcome.with(Math.max(0, scheduler().now() - outcome.started().toEpochMilli()), usage);
    }

    private Report report(Report outcome, Resources resources) {
        return timed(outcome, resources.usage().get().orElse(null));
    }
}
