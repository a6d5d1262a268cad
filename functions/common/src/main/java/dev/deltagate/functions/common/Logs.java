package dev.deltagate.functions.common;

import static software.amazon.lambda.powertools.logging.argument.StructuredArguments.json;

import com.amazonaws.services.lambda.runtime.Context;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import java.util.Arrays;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import software.amazon.lambda.powertools.logging.PowertoolsLogging;

/** A function's log, one JSON object a line. Events are never logged, since they hold records. */
public final class Logs {
    private static final Logger LOG = LoggerFactory.getLogger("deltagate");

    private Logs() {}

    /** Starts log4j and Powertools, which any call to it does. */
    static void load() {
        PowertoolsLogging.clearBuffer();
    }

    /** Runs an invocation. What this thread logs meanwhile carries the request's id. */
    public static <T> T during(Context context, Supplier<T> invocation) {
        return PowertoolsLogging.withLogging(context, invocation);
    }

    public static void info(String message) {
        LOG.info(message);
    }

    public static void warn(String message) {
        LOG.warn(message);
    }

    public static void report(Report report) {
        boolean trouble = report.status() == Status.HELD || report.status() == Status.FAILED;
        LOG.atLevel(trouble ? Level.WARN : Level.INFO)
                .log("run " + report.status(), json("report", Json.write(report.figures())));
    }

    /** Logs what was being done, and why it failed. */
    public static void failure(String doing, Throwable failure) {
        LOG.error(doing + ": " + describe(failure));
    }

    /** Of a failure whose message could quote a record, this gives only the kind, or the type and place. */
    private static String describe(Throwable failure) {
        if (failure instanceof DeltagateException own) {
            return own.kind() + (own.loggable() ? ": " + own.getMessage() : "");
        }
        return failure.getClass().getName() + " at " + Arrays.toString(failure.getStackTrace());
    }
}
