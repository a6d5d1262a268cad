package dev.deltagate.core.runtime;

/** Pauses that double with each failure, up to a limit. */
public record Backoff(long firstMillis, long longestMillis) {
    /** The pause after a failure that followed so many others. */
    public long millis(int earlierFailures) {
        return Math.min(longestMillis, firstMillis << Math.min(Math.max(0, earlierFailures), 20));
    }

    /** Sleeps for between half of that pause and all of it, so that rivals fall out of step. Returns how long. */
    public long sleep(Scheduler scheduler, int earlierFailures) {
        long half = millis(earlierFailures) / 2;
        long millis = half + Math.floorMod(scheduler.random(), half);
        scheduler.sleep(millis);
        return millis;
    }
}
