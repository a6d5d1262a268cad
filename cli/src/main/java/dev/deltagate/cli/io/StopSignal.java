package dev.deltagate.cli.io;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Ends a run in good order on SIGTERM or Ctrl-C. A run that may be sending gets time to finish its batch, and then
 * fails at its next {@link #advance}. One that is still reading or waiting is abandoned at once, wherever it is blocked.
 * Abandoning a run is as safe as a crash.
 */
public final class StopSignal implements Progress, AutoCloseable {
    /** Docker kills a container ten seconds after SIGTERM. */
    private static final int PATIENCE_SECONDS = 8;

    private final Progress display;
    private final Thread hook;
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean stopped;
    private int unread = Integer.MAX_VALUE;
    private long applied;

    /**
     * Listens until it is closed.
     *
     * @param abandon records the failure, from another thread, of a run that cannot do so itself
     */
    public StopSignal(Progress display, Consumer<DeltagateException> abandon) {
        this.display = display;
        this.hook = new Thread(() -> stop(abandon));
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void advance(Phase phase, long more, long total) {
        display.advance(phase, more, total);
        synchronized (this) {
            applied += phase == Phase.APPLYING ? more : 0;
            check();
        }
    }

    /** The same parts, which say when the last of them has been read. Nothing is sent before that. */
    public List<Source> watch(List<? extends Source> parts) {
        synchronized (this) {
            unread = parts.size();
        }
        return parts.stream().<Source>map(Watched::new).toList();
    }

    private synchronized void partRead() {
        check();
        unread--;
    }

    private synchronized void check() {
        if (stopped) {
            throw failure(false);
        }
    }

    private final class Watched implements Source {
        private final Source part;

        Watched(Source part) {
            this.part = part;
        }

        @Override
        public String uri() {
            return part.uri();
        }

        @Override
        public void read(Feed feed, RowWriter rows) {
            try {
                part.read(feed, rows);
            } catch (DeltagateException e) {
                // If the stop also broke the input, the stop is the reason to give.
                check();
                throw e;
            }
            partRead();
        }
    }

    private void stop(Consumer<DeltagateException> abandon) {
        boolean maybeSending;
        synchronized (this) {
            stopped = true;
            maybeSending = unread == 0;
        }
        try {
            if (!ended.await(maybeSending ? PATIENCE_SECONDS : 0, TimeUnit.SECONDS)) {
                abandon.accept(failure(maybeSending));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized DeltagateException failure(boolean inBatch) {
        String done = applied == 0 && !inBatch ? "nothing was sent" : "it had applied " + applied + " of its changes";
        String unfinished = inBatch ? ", and may have sent part of an unfinished batch" : "";
        return DeltagateException.unavailable(
                "the run was stopped by a signal; " + done + unfinished + "; the next run sends the rest", null);
    }

    /** Call it once the run's outcome is recorded and told, since a stopped process ends here. */
    @Override
    public void close() {
        ended.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The hook is running, and has just been let go.
        }
    }
}
