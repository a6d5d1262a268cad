package dev.deltagate.aws;

import dev.deltagate.core.runtime.SystemScheduler;
import java.util.concurrent.atomic.AtomicLong;

/** Real threads on a clock that jumps over each sleep, so that pauses and lease waits cost no time. */
public final class SkippingScheduler extends SystemScheduler {
    private final AtomicLong skipped = new AtomicLong();

    @Override
    public long now() {
        return super.now() + skipped.get();
    }

    @Override
    public void sleep(long millis) {
        skipped.addAndGet(millis);
    }
}
