package dev.deltagate.uploads.worker;

import dev.deltagate.aws.files.FinalException;
import dev.deltagate.aws.files.RetryableException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.uploads.queue.FeedLease;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why an attempt stopped.
 *
 * @param kind null for a crash: the file may be to blame, but nothing says so
 * @param loggable false if the reason may quote the input
 */
public record Failure(@Nullable Kind kind, String reason, boolean loggable) {
    private static final String CRASH = "CRASH";
    private static final Pattern LABELLED = Pattern.compile("(?s)(" + CRASH + "|"
            + Stream.of(Kind.values()).map(Kind::name).collect(Collectors.joining("|")) + "): (.*)");
    /** Step Functions' names for a function that it could not invoke. */
    private static final Pattern NOT_INVOKED =
            Pattern.compile("Lambda\\.(TooManyRequests|Service|AWSLambda|SdkClient|ClientExecutionTimeout)Exception");

    public Failure {
        reason = Report.shorten(reason);
    }

    /** For a reason that quotes nothing from records. */
    public Failure(@Nullable Kind kind, String reason) {
        this(kind, reason, true);
    }

    public static Failure of(Throwable thrown) {
        if (thrown instanceof FeedLease.Lost) {
            return new Failure(Kind.CONFLICT, String.valueOf(thrown.getMessage()));
        }
        if (!(thrown instanceof DeltagateException own)) {
            return crash("the function failed with " + thrown.getClass().getName());
        }
        // A function's disk is its own, so a file that fills it will do so again.
        boolean full = own.getCause() instanceof IOException disk
                && String.valueOf(disk.getMessage()).contains("No space left");
        return new Failure(full ? null : own.kind(), String.valueOf(own.getMessage()), own.loggable());
    }

    static Failure crash(String reason) {
        return new Failure(null, reason);
    }

    /** From what a state's {@code Catch} passes on. Only a cause that {@link #toException} wrote is kept. */
    public static Failure caught(String error, String cause) {
        boolean ours = error.equals(RetryableException.class.getName()) || error.equals(FinalException.class.getName());
        String message =
                Json.tryRead(Thrown.class, cause).map(Thrown::errorMessage).orElse(cause);
        Matcher labelled = LABELLED.matcher(message);
        if (ours && labelled.find()) {
            return new Failure(
                    labelled.group(1).equals(CRASH) ? null : Kind.valueOf(labelled.group(1)), labelled.group(2));
        }
        return new Failure(
                NOT_INVOKED.matcher(error).matches() ? Kind.UNAVAILABLE : null, "a step failed with " + error);
    }

    public boolean blamesFile() {
        return kind != null && kind != Kind.SETUP && !kind.retryable();
    }

    public RuntimeException toException() {
        return kind != null && kind.retryable() ? new RetryableException(toString()) : new FinalException(toString());
    }

    /** All that a log or an execution's history may have. */
    @Override
    public String toString() {
        return (kind == null ? CRASH : kind.name()) + (loggable ? ": " + reason : "");
    }

    /** How Lambda describes what a function threw. */
    public record Thrown(@Nullable String errorMessage) {}
}
