package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.MemoryLedger;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.sink.Outputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One feed's ledger, queues and consumers, and the calls under way. */
final class World implements Outputs {
    final Timeline time;
    final Feed feed;
    final Terms terms;
    final List<Downstream> downstreams = new ArrayList<>();
    final List<Target> targets = new ArrayList<>();

    /** Commits and resends that a user must still get through, and that the promise waits for. */
    final List<Consumer<Client>> debts = new ArrayList<>();

    private final FaultyLedger ledger;
    private final List<Submission> active = new ArrayList<>();
    private int submissions;

    /** When the last request that met a fault has landed, if it ever does. */
    private long quietFrom;

    /** A world with one given consumer. */
    World(Feed feed, Downstream only) {
        this(only.time, feed, only.terms);
        downstreams.add(only);
    }

    private World(Timeline time, Feed feed, Terms terms) {
        this.time = time;
        this.feed = feed;
        this.terms = terms;
        this.ledger = new FaultyLedger(time, new MemoryLedger(terms.tuning(), time::now));
    }

    World(Timeline time, Setup setup, Terms terms) {
        this(time, setup.feed, terms);
        for (View view : feed.views()) {
            if (view.keyed()) {
                targets.add(new Target(time, view, terms));
                downstreams.add(targets.get(targets.size() - 1));
            } else {
                downstreams.add(new Orders(time, view, terms));
            }
        }
    }

    Host host(long skew, long cacheBytes) {
        return new Host(time, ledger, skew, cacheBytes);
    }

    @Override
    public Downstream changes(View view) {
        return downstreams.stream()
                .filter(it -> it.view.name().equals(view.name()))
                .findFirst()
                .orElseThrow();
    }

    Submission begin(List<Product> rows, Supplier<String> what) {
        var submission = new Submission(++submissions, rows, time.now());
        time.note(() -> submission + " BEGINS " + what.get());
        submission.overlapped = !active.isEmpty() || !debts.isEmpty();
        submission.afterFailure = time.now() <= quietFrom;
        interfere();
        active.add(submission);
        return submission;
    }

    /** Notes that a target changed behind the backs of the calls under way. */
    void interfere() {
        active.forEach(other -> other.overlapped = true);
    }

    void end(Submission submission, boolean succeeded) {
        time.note(() -> submission + (succeeded ? " ENDS" : " FAILS"));
        submission.end = time.now();
        active.remove(submission);
        if (submission.disturbed) {
            quietFrom = time.now() + Ledger.CALL_MILLIS;
        }
    }

    /** Checks what a file or page reported, and what its consumers now hold. */
    void reported(Submission submission, Report report, boolean recounted) {
        Mode mode = submission.run.mode();
        boolean applied = report.status() == Status.APPLIED && mode.sends();
        time.note(() -> submission + " is " + report.status() + " " + Objects.toString(report.reason(), ""));
        time.require(
                !submission.hopeless || report.status() == Status.SUPERSEDED,
                () -> submission + " has no well-formed row, and did not fail");
        report.views().forEach((view, counts) -> {
            long rows = 0;
            for (Verdict verdict : Verdict.values()) {
                time.require(counts.of(verdict) >= 0, () -> "a count is negative: " + counts);
                rows += verdict == Verdict.DELETED ? 0 : counts.of(verdict);
            }
            time.require(rows == report.read(), () -> "verdicts do not add up to " + report.read() + ": " + counts);
            if (applied) {
                changes(feed.view(view)).applied(submission, !submission.overlapped);
            }
        });
        long changes =
                applied ? report.total(Verdict.NEW) + report.total(Verdict.CHANGED) + report.total(Verdict.DELETED) : 0;
        time.require(
                !recounted || changes == submission.sent,
                () -> submission + " reports " + changes + " changes and sent " + submission.sent);
    }

    /**
     * Pays the debts, runs the source without faults, and requires the promise: every consumer holds the source, and
     * a run just before the TTL ends sends nothing.
     */
    void settle(Host host, List<Product> source) {
        var client = new Client(this, host, Faults.NONE);
        payDebts(client);
        // A claim that is still on its way may yet cause a duplicate.
        boolean quiet = time.idle();
        long start = time.now();
        int runs = feed.views().stream().mapToInt(View::deleteAfter).max().orElseThrow();
        for (int i = 0; i < runs; i++) {
            Status status = client.file(Upload.of(source))
                    .flatMap(report -> deletesTooMany(report)
                            ? client.file(Upload.of(source).in(Mode.FORCE))
                            : Optional.of(report))
                    .map(Report::status)
                    .orElse(Status.FAILED);
            time.require(status == Status.APPLIED, () -> "the clean run is " + status);
        }
        long sent = sentToTargets();
        if (quiet && !targets.isEmpty()) {
            time.pause(Math.max(0, start + Setup.TTL_MILLIS - terms.skew() - 1 - time.now()));
            client.file(Upload.of(source));
            time.require(sentToTargets() == sent, () -> "the run after the clean run was not silent");
        }
        time.pause(Ledger.CALL_MILLIS);
        for (Target target : targets) {
            var expected = new TreeMap<String, String>();
            source.forEach(row -> expected.put(row.sku(), row.seenBy(target.view)));
            target.expect(expected, target.view.snapshot());
        }
        downstreams.forEach(Downstream::ended);
        time.throwIfBroken();
    }

    void payDebts(Client client) {
        List.copyOf(debts).forEach(debt -> debt.accept(client));
    }

    static boolean deletesTooMany(Report report) {
        return report.status() == Status.HELD
                && (report.reason().contains("guard.deleted") || report.reason().contains("the snapshot is empty"));
    }

    private long sentToTargets() {
        return targets.stream().mapToLong(target -> target.delivered.size()).sum();
    }

    /**
     * What holds for a whole schedule.
     *
     * @param calm whether it is free of faults, so that nothing may be sent twice
     * @param skew the most that a host's clock is ahead
     * @param directBatch the batch size of a target that has no queue before it, or 0 for a queue
     */
    record Terms(boolean calm, long skew, Ledger.Tuning tuning, int directBatch) {
        static Terms random(Timeline time, boolean calm, int directBatch) {
            var tuning = new Ledger.Tuning(
                    time.oneOf(List.of(0, 60, 60)), time.oneOf(List.of(1, 2, 3, 100)), 1000, time.oneOf(List.of(1, 4)));
            return new Terms(calm, time.oneOf(List.of(0L, 50L, Ledger.CALL_MILLIS)), tuning, directBatch);
        }

        boolean direct() {
            return directBatch > 0;
        }
    }
}
