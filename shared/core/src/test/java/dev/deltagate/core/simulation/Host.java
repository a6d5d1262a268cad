package dev.deltagate.core.simulation;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.runtime.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A warm function: an engine and its cache, which outlive calls and are shared by concurrent ones, and a clock. */
final class Host implements Scheduler {
    /** Each lane has its own thread, and so its own actor. */
    private static final ThreadLocal<Actor> ACTOR = new ThreadLocal<>();

    final Engine engine;
    private final Timeline time;
    private final long skew;

    Host(Timeline time, Ledger ledger, long skew, long cacheBytes) {
        this.time = time;
        this.skew = skew;
        this.engine = new Engine(ledger, this, cacheBytes);
    }

    static Actor actor() {
        return ACTOR.get();
    }

    /** Runs one invocation. The result is empty if it crashed or failed in a way that invites a retry. */
    <T> Optional<T> invoke(Faults faults, Submission submission, Supplier<T> work) {
        ACTOR.set(new Actor(time, faults, submission));
        try {
            return Optional.of(work.get());
        } catch (Actor.Crash crash) {
            submission.failed = true;
            return Optional.empty();
        } catch (DeltagateException e) {
            submission.failed = true;
            time.note(() -> submission + " throws: " + e.getMessage());
            time.require(hasCause(e, submission), () -> submission + " failed without cause: " + e.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public long now() {
        return time.now() + skew;
    }

    @Override
    public void sleep(long millis) {
        actor().sleep(millis);
    }

    @Override
    public long random() {
        return time.random.nextLong();
    }

    @Override
    public Timer every(long millis, Runnable task) {
        return actor().every(millis, task);
    }

    @Override
    public <T, R> List<R> map(List<T> items, int threads, Function<T, R> task) {
        var results = new ArrayList<R>(items.size());
        items.forEach(item -> results.add(task.apply(item)));
        return results;
    }

    private static boolean hasCause(DeltagateException e, Submission submission) {
        if (!e.kind().retryable()) {
            return submission.hopeless && e.getMessage().contains("no row of the file is well formed");
        }
        boolean overtaken =
                e.getMessage().contains("changed the settings") && (submission.overlapped || submission.afterFailure);
        return submission.disturbed || submission.hurried || overtaken;
    }
}
