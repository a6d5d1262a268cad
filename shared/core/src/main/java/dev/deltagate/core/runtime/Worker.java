package dev.deltagate.core.runtime;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A task on a thread of its own, whose failure goes to whoever waits for it. */
public final class Worker {
    private final Semaphore done = new Semaphore(0);
    private volatile @Nullable Throwable failure;

    /** Starts the task. */
    public Worker(Runnable task) {
        var thread = new Thread(
                () -> {
                    try {
                        task.run();
                    } catch (RuntimeException | Error e) {
                        failure = e;
                    } finally {
                        done.release();
                    }
                },
                "deltagate-worker");
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for the end even if interrupted: Lambda would freeze a stray thread and resume it in a later call. */
    public void await() {
        done.acquireUninterruptibly();
        done.release();
    }

    /** Throws what the task threw, if it has. */
    public void rethrow() {
        Throwable thrown = failure;
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        if (thrown instanceof Error error) {
            throw error;
        }
    }
}
