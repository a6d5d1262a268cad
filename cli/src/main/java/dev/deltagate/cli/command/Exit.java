package dev.deltagate.cli.command;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.report.Report;

/** Exit statuses, and the one message that explains a failure. */
public final class Exit {
    public static final int DONE = 0;
    public static final int RETRY = 1;
    public static final int BAD_INPUT = 2;
    public static final int HELD = 3;
    public static final int REFUSED = 4;

    private Exit() {}

    static int of(Report report) {
        return switch (report.status()) {
            case APPLIED -> report.views().values().stream().anyMatch(counts -> counts.refused() > 0) ? REFUSED : DONE;
            case PREVIEWED, SUPERSEDED -> DONE;
            case HELD -> HELD;
            case FAILED -> RETRY;
        };
    }

    public static int of(DeltagateException failure) {
        return failure.kind().retryable() ? RETRY : BAD_INPUT;
    }

    /** Any failure, in words for the user. */
    public static DeltagateException explain(Throwable failure, Terminal terminal) {
        if (Boolean.getBoolean("deltagate.trace")) {
            failure.printStackTrace(terminal.err());
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return DeltagateException.unavailable(
                        "out of memory in a heap of " + megabytes + " MB; no change is lost: run again with more, as in"
                                + " DELTAGATE_OPTS=-Xmx" + Math.max(512, megabytes * 2) + "m",
                        failure);
            }
            if (cause instanceof DeltagateException known) {
                return known;
            }
        }
        // Not its message, which may quote a record.
        StackTraceElement[] trace = failure.getStackTrace();
        return DeltagateException.unavailable(
                "internal error: " + failure.getClass().getName() + (trace.length == 0 ? "" : " in " + trace[0])
                        + "; running again is safe, and DELTAGATE_OPTS=-Ddeltagate.trace=true shows more",
                failure);
    }
}
