package dev.deltagate.delivery.target;

import dev.deltagate.core.runtime.SystemScheduler;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when someone sleeps. */
public final class FakeClock extends SystemScheduler {
    private final AtomicLong slept = new AtomicLong();

    @Override
    public long now() {
        return 1_800_000_000_000L + slept.get();
    }

    @Override
    public void sleep(long millis) {
        slept.addAndGet(millis);
    }

    public long slept() {
        return slept.get();
    }
}
