package dev.deltagate.core.runtime;

import java.util.List;
import java.util.function.Function;

/** Time, chance and threads: all that the simulation must control to replay a run. Thread-safe. */
public interface Scheduler {
    /** Epoch milliseconds. */
    long now();

    void sleep(long millis);

    long random();

    /** Runs a task in the background at each interval, until the timer is closed or the task throws. */
    Timer every(long millis, Runnable task);

    /** Maps items on up to {@code threads} threads, in order. No thread outlives the call, even when one throws. */
    <T, R> List<R> map(List<T> items, int threads, Function<T, R> task);

    /** A running background task. */
    interface Timer extends AutoCloseable {
        /** Waits for a run of the task that is under way. */
        @Override
        void close();
    }
}
