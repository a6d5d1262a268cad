package dev.deltagate.functions.files;

import dev.deltagate.core.runtime.SystemScheduler;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Real threads on a clock that a test can put forward. */
final class Clock extends SystemScheduler {
    private final AtomicLong ahead = new AtomicLong();
    private final AtomicReference<Runnable> meanwhile = new AtomicReference<>();

    void advance(Duration time) {
        ahead.addAndGet(time.toMillis());
    }

    /** The next sleep takes no real time, and this happens during it. */
    void duringNextSleep(Runnable action) {
        meanwhile.set(action);
    }

    @Override
    public long now() {
        return super.now() + ahead.get();
    }

    @Override
    public void sleep(long millis) {
        Runnable action = meanwhile.getAndSet(null);
        if (action == null) {
            super.sleep(millis);
        } else {
            action.run();
            ahead.addAndGet(millis);
        }
    }
}
