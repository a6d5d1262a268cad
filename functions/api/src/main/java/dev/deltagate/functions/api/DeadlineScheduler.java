package dev.deltagate.functions.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.SystemScheduler;

/**
 * Refuses to wait past the end of the invocation. The adapters bear throttling for minutes, and the caller is better
 * served by a 503 than by the gateway's timeout.
 */
final class DeadlineScheduler extends SystemScheduler {
    private volatile long end = Long.MAX_VALUE;

    void at(long epochMillis) {
        end = epochMillis;
    }

    @Override
    public void sleep(long millis) {
        if (now() + millis > end) {
            throw DeltagateException.busy(
                    "the table or queue was busy until the deadline; nothing is lost, so try again");
        }
        super.sleep(millis);
    }
}
