package dev.deltagate.cli.io;

import dev.deltagate.core.runtime.Progress;
import java.io.InputStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The progress bar. It appears on a terminal only, once a run turns out to be long, and leaves no trace. */
public final class ProgressDisplay implements Progress, AutoCloseable {
    private static final long QUIET_NANOS = 400_000_000;
    private static final int WIDEST = 100;

    private final Terminal terminal;
    private final long started = System.nanoTime();
    private long inputBytes;
    private Phase phase = Phase.READING;
    private long done;
    private @Nullable ProgressBar shown;
    private volatile boolean closed;

    public ProgressDisplay(Terminal terminal) {
        this.terminal = terminal;
        this.closed = !terminal.interactive();
    }

    /** Adds a part's size, which is negative if unknown. */
    public synchronized void expect(long bytes) {
        inputBytes = inputBytes < 0 || bytes < 0 ? -1 : inputBytes + bytes;
    }

    /** Reading is measured in bytes, because nobody knows the number of rows beforehand. */
    public InputStream watch(InputStream in) {
        return closed
                ? in
                : new ProxyInputStream(in) {
                    @Override
                    protected void afterRead(int bytes) {
                        count(Math.max(0, bytes));
                    }
                };
    }

    @Override
    public void advance(Phase now, long more, long total) {
        if (now != Phase.READING) {
            step(now, more, total);
        }
    }

    /** Erases the bar for good. Closing again does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        if (shown != null) {
            shown.close();
            shown = null;
            synchronized (terminal.err()) {
                terminal.err().print("\r\033[K");
            }
        }
    }

    private synchronized void count(int bytes) {
        step(Phase.READING, bytes, inputBytes);
    }

    private synchronized void step(Phase now, long more, long total) {
        // A full bar starts again for the next view.
        if (now != phase || (total >= 0 && done >= total && more > 0)) {
            phase = now;
            done = 0;
            if (shown != null) {
                shown.close();
                shown = null;
            }
        }
        done += more;
        if (!closed && System.nanoTime() - started > QUIET_NANOS) {
            shown = shown == null ? open(total) : shown;
            shown.maxHint(total).stepTo(done);
        }
    }

    private ProgressBar open(long total) {
        // A line that reached the edge would wrap, and could not be drawn over.
        int width = Math.min(WIDEST, terminal.screen().columns() - 2);
        var builder = new ProgressBarBuilder()
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(100)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, width));
        return (switch (phase) {
                    case READING -> builder.setTaskName("reading").setUnit(" MB", 1 << 20);
                    case PLANNING -> builder.setTaskName("comparing");
                    case APPLYING -> builder.setTaskName("applying");
                })
                .build();
    }

    private void draw(String line) {
        synchronized (terminal.err()) {
            if (!closed) {
                terminal.err().print("\r" + line + "\033[K");
            }
        }
    }
}
