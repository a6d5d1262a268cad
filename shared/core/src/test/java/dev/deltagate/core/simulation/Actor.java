package dev.deltagate.core.simulation;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Scheduler;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One invocation: its requests, its timer and its death. */
final class Actor {
    private static final int MOST_REQUESTS = 20_000;
    private static final long LONGEST_OVERSLEEP = 8_000;
    private static final Set<Fault.Kind> UNANSWERED =
            EnumSet.of(Fault.Kind.FAIL_BEFORE, Fault.Kind.FAIL_AFTER, Fault.Kind.FAIL_LATE, Fault.Kind.RETRY_LATE);

    final Submission submission;
    private final Timeline time;
    private final Faults faults;
    private boolean crashed;
    private int requests;
    private long oversleep;
    private @Nullable Runnable timer;
    private long interval;

    Actor(Timeline time, Faults faults, Submission submission) {
        this.time = time;
        this.faults = faults;
        this.submission = submission;
    }

    <T> T request(Fault.Call call, Supplier<String> what, Supplier<T> effect) {
        return request(call, what, () -> {}, effect).value();
    }

    /** The request lands, if ever, within {@code Ledger.CALL_MILLIS} of {@code beforeCall}: the stated assumption. */
    <T> Answer<T> request(Fault.Call call, Supplier<String> what, Runnable beforeCall, Supplier<T> effect) {
        return request(draw(call, what), call, what, beforeCall, effect);
    }

    /**
     * Sends one change. Where a queue's adapter throws, a direct target's leaves that one record unanswered. Nor does it
     * let a retry overtake a request, since nothing would drop the one that lands last.
     */
    Outcome send(boolean direct, Supplier<String> what, Runnable beforeCall, Supplier<String> effect) {
        Fault fault = draw(Fault.Call.SEND, what);
        if (!direct || !UNANSWERED.contains(fault.kind())) {
            return request(fault, Fault.Call.SEND, what, beforeCall, effect).outcome();
        }
        beforeCall.run();
        if (fault.kind() != Fault.Kind.FAIL_BEFORE) {
            time.later(fault.kind() == Fault.Kind.FAIL_AFTER ? 0 : fault.millis(), () -> {
                String result = effect.get();
                time.note(() -> submission + " SEND, unanswered, " + what.get() + " -> " + result);
            });
        }
        return Outcome.UNANSWERED;
    }

    private <T> Answer<T> request(
            Fault fault, Fault.Call call, Supplier<String> what, Runnable beforeCall, Supplier<T> effect) {
        Supplier<T> land = () -> {
            T value = effect.get();
            time.note(() -> submission + " " + call + " " + what.get() + " -> " + Traces.show(value));
            return value;
        };
        approach(fault, beforeCall);
        switch (fault.kind()) {
            case FAIL_AFTER, RETRY_AFTER, CRASH_AFTER -> land.get();
            case FAIL_LATE, RETRY_LATE, CRASH_LATE -> time.later(fault.millis(), land::get);
            default -> {}
        }
        return switch (fault.kind()) {
            case CRASH_BEFORE, CRASH_AFTER, CRASH_LATE -> {
                crashed = true;
                throw new Crash();
            }
            case FAIL_BEFORE, FAIL_AFTER, FAIL_LATE -> throw DeltagateException.unavailable("the request failed", null);
            case RETRY_AFTER, RETRY_LATE -> {
                time.pause(fault.millis() / 100);
                yield new Answer<>(land.get(), Outcome.RETRIED);
            }
            case STALL_AFTER -> {
                T value = land.get();
                time.pause(fault.millis());
                yield new Answer<>(value, Outcome.DONE);
            }
            default ->
                fault.kind() == Fault.Kind.REFUSE && call == Fault.Call.SEND
                        ? new Answer<>(null, Outcome.REFUSED)
                        : new Answer<>(land.get(), Outcome.DONE);
        };
    }

    /** Ever longer than asked, as any sleep may be: polling a lease for 30 s would be most of a schedule's cost. */
    void sleep(long millis) {
        checkAlive();
        time.pause(millis + oversleep);
        oversleep = Math.min(oversleep * 3 + 5, LONGEST_OVERSLEEP);
    }

    Scheduler.Timer every(long millis, Runnable task) {
        timer = task;
        interval = millis;
        return () -> timer = null;
    }

    private Fault draw(Fault.Call call, Supplier<String> what) {
        checkAlive();
        if (++requests > MOST_REQUESTS) {
            throw new AssertionError(submission + " makes no progress");
        }
        Fault fault = faults.next(call);
        submission.disturbed |= !fault.kind().healthy();
        if (fault.kind() != Fault.Kind.NONE && fault.kind() != Fault.Kind.LATENCY) {
            time.note(() -> submission + " meets " + fault.kind() + " (" + fault.millis() + " ms) at " + call + " "
                    + what.get());
        }
        return fault;
    }

    private void approach(Fault fault, Runnable beforeCall) {
        switch (fault.kind()) {
            case STALL_BEFORE -> time.pause(fault.millis());
            case BLOCK, THROTTLE -> {
                beforeCall.run();
                waitWithTimer(fault.millis());
            }
            default -> {}
        }
        beforeCall.run();
        if (fault.kind() == Fault.Kind.LATENCY || fault.kind() == Fault.Kind.SLOW) {
            time.pause(fault.millis());
        }
    }

    private void waitWithTimer(long millis) {
        long end = time.now() + millis;
        while (timer != null && time.now() + interval <= end) {
            time.pause(interval);
            Runnable task = timer;
            // A timer does not fire inside its own task, nor again once that has thrown.
            timer = null;
            try {
                task.run();
                timer = task;
            } catch (DeltagateException e) {
                time.note(() -> submission + " loses its heartbeat");
            }
        }
        time.pause(Math.max(0, end - time.now()));
    }

    private void checkAlive() {
        if (crashed) {
            throw new Crash();
        }
    }

    /** How a request that returned went. */
    enum Outcome {
        DONE,
        RETRIED,
        REFUSED,
        UNANSWERED
    }

    record Answer<T>(@Nullable T value, Outcome outcome) {}

    /** Unwinds a dead process. Any request from a catch or finally block on the way throws it again. */
    static final class Crash extends Error {
        Crash() {
            super("crashed", null, false, false);
        }
    }
}
