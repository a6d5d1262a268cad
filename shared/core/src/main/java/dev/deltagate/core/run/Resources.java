package dev.deltagate.core.run;

import dev.deltagate.core.report.Usage;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.spool.Spool;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the caller lends to one run, and closes afterwards.
 *
 * @param deadline epoch milliseconds after which no wait or batch starts: the run throws {@code BUSY}, holding no
 *     lease. Leave time after it for one batch.
 * @param usage what the run has asked of AWS so far
 */
public record Resources(
        Outputs outputs, Spool spool, long deadline, Progress progress, Supplier<Optional<Usage>> usage) {
    public static final long NO_DEADLINE = Long.MAX_VALUE;

    public static Resources of(Outputs outputs, Spool spool) {
        return new Resources(outputs, spool, NO_DEADLINE, Progress.NONE, Optional::empty);
    }

    public Resources until(long epochMillis) {
        return new Resources(outputs, spool, epochMillis, progress, usage);
    }

    public Resources showing(Progress shown) {
        return new Resources(outputs, spool, deadline, shown, usage);
    }

    public Resources metered(Supplier<Usage> meter) {
        return new Resources(outputs, spool, deadline, progress, () -> Optional.of(meter.get()));
    }
}
