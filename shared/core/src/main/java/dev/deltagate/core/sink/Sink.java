package dev.deltagate.core.sink;

import java.util.List;

/** Hands changes to whatever delivers them. Thread-safe. */
@FunctionalInterface
public interface Sink {
    /**
     * Returns an answer for each change, in order. Fingerprints are stored only afterwards, so a crash in between repeats
     * a change instead of losing it. No two of the changes have one key, so a queue may take them in any order; a file
     * keeps the order given.
     *
     * @param beforeCall run before each request, from any thread; it throws if the lease is lost
     * @throws dev.deltagate.core.base.DeltagateException if it has no answers, which leaves the whole batch in doubt
     */
    List<Answer> publish(List<Change> changes, Runnable beforeCall);

    /** Says, before a run's first change, whether a header gave all its records the same columns. */
    default void expect(boolean header) {}

    /** The most changes to send before their fingerprints are stored, which is the most that a crash repeats. */
    default int batchSize() {
        return Integer.MAX_VALUE;
    }
}
