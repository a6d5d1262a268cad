package dev.deltagate.core.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs random schedules by seed. */
final class Simulation {
    private static final int PROGRESS_EVERY = 50_000;

    private Simulation() {}

    /** Runs consecutive seeds on all cores, and prints how many passed. It stops soon after one fails. */
    static void run(long first, long count) {
        long start = System.nanoTime();
        // A core would idle each time a schedule hands its baton to another thread.
        var pool = new ForkJoinPool(2 * Runtime.getRuntime().availableProcessors());
        try {
            for (long done = 0; done < count; ) {
                long from = first + done;
                done = Math.min(count, done + PROGRESS_EVERY);
                LongStream seeds = LongStream.range(from, first + done).parallel();
                long[] failed = pool.submit(
                                () -> seeds.filter(seed -> !passes(seed)).toArray())
                        .join();
                long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
                System.out.println((done - failed.length) + " of " + done + " schedules passed in " + seconds + " s");
                if (failed.length > 0) {
                    trace(failed[0]);
                    throw new AssertionError("seed " + failed[0] + " failed, and then passed: it is not deterministic");
                }
            }
        } finally {
            pool.shutdown();
        }
    }

    /** Runs one schedule and returns all that happened. If it fails, the error holds the same. */
    static List<String> trace(long seed) {
        var trace = new ArrayList<String>();
        try {
            play(seed, trace);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    e.getMessage() + "\nReplay with -Dsimulation.seed=" + seed + "\n" + String.join("\n", trace), e);
        }
        return trace;
    }

    private static void play(long seed, @Nullable List<String> trace) {
        var time = new Timeline(seed, trace);
        if (time.chance(25)) {
            new SettingsSchedule(time).run();
        } else if (time.chance(20)) {
            new ScopeSchedule(time).run();
        } else {
            new Schedule(time).run();
        }
    }

    private static boolean passes(long seed) {
        try {
            play(seed, null);
            return true;
        } catch (AssertionError | RuntimeException e) {
            return false;
        }
    }
}
