package dev.deltagate.core.simulation;

import dev.deltagate.core.StagedRun;
import dev.deltagate.core.Table;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.spool.LocalSpool;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Takes a staged run's steps, each in an invocation of its own, and retries those that fail. */
final class StateMachine {
    private static final int ATTEMPTS = 3;

    private final Client client;
    private final Submission submission;
    private final Upload upload;
    private final Timeline time;
    private final LocalSpool spool = new LocalSpool();

    StateMachine(Client client, Submission submission, Upload upload) {
        this.client = client;
        this.submission = submission;
        this.upload = upload;
        this.time = client.world().time;
    }

    /** Empty if a step used up its attempts. */
    Optional<Report> run() {
        Table table = upload.table();
        Optional<Integer> groups = step(run -> run.open(List.of(table.uri())));
        if (groups.isEmpty() || (groups.get() > 0 && !(plan(table) && apply()))) {
            return Optional.empty();
        }
        return step(StagedRun::finish);
    }

    private boolean plan(Table table) {
        return did(run -> run.split(0, part -> table))
                && IntStream.range(0, StagedRun.TASKS).allMatch(task -> did(run -> run.plan(task)));
    }

    private boolean apply() {
        return step(StagedRun::check)
                .filter(tasks -> tasks.stream().allMatch(task -> apply(task, 0)))
                .isPresent();
    }

    private boolean apply(int task, int round) {
        return step(run -> run.apply(task, round))
                .filter(done -> done || apply(task, round + 1))
                .isPresent();
    }

    private boolean did(Consumer<StagedRun> work) {
        return step(run -> {
                    work.accept(run);
                    return true;
                })
                .isPresent();
    }

    private <T> Optional<T> step(Function<StagedRun, T> work) {
        for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
            Set<String> before = spool.streams();
            Host host = client.host();
            Optional<T> result = host.invoke(
                    client.faults(),
                    submission,
                    () -> work.apply(host.engine.staged(submission.run, client.resources(upload, spool))));
            // A step that finished is repeated too, if its answer is lost.
            if (result.isPresent() && (client.world().terms.calm() || attempt == ATTEMPTS || !time.chance(4))) {
                return result;
            }
            time.note(() -> submission + " retries a step");
            spool.streams().stream().filter(stream -> !before.contains(stream)).forEach(spool::drop);
        }
        return Optional.empty();
    }
}
