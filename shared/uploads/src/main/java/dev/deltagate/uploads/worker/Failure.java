package dev.deltagate.uploads.worker;

import dev.deltagate.aws.files.FinalException;
import dev.deltagate.aws.files.RetryableException;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.queue.FeedLease;
import java.io.IOException;
import java.util.function.Supplier;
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
    private static final String FILED = "the reason may quote the input, so it is kept in ";
    private static final Pattern LABELLED = Pattern.compile("(?s)(" + CRASH + "|"
            + Stream.of(Kind.values()).map(Kind::name).collect(Collectors.joining("|")) + "): (.*)");
    /** Step Functions' names for a function that it could not invoke. */
    private static final Pattern NOT_INVOKED =
            Pattern.compile("Lambda\\.(TooManyRequests|Service|AWSLambda|SdkClient|ClientExecutionTimeout)Exception");

    public Failure {
        reason = Report.shorten(reason);
    }

    /** For a reason that quotes nothing from records. */
    Failure(@Nullable Kind kind, String reason) {
        this(kind, reason, true);
    }

    static Failure of(Throwable thrown) {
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
        String message = ours && cause.startsWith("{")
                ? String.valueOf(Json.readMap(cause).get("errorMessage"))
                : cause;
        Matcher labelled = LABELLED.matcher(message);
        if (ours && labelled.find()) {
            return new Failure(
                    labelled.group(1).equals(CRASH) ? null : Kind.valueOf(labelled.group(1)), labelled.group(2));
        }
        return new Failure(
                NOT_INVOKED.matcher(error).matches() ? Kind.UNAVAILABLE : null, "a step failed with " + error);
    }

    /** Runs a task for Step Functions, which must see only the two error names, and no text from a library or a record. */
    public static <T> T named(Site site, String doing, Supplier<T> task) {
        try {
            return task.get();
        } catch (RuntimeException | VirtualMachineError e) {
            site.watcher().trouble(doing, e);
            throw of(e).filed(site).toException();
        }
    }

    /** Undoes {@link #filed}, for the run's report. */
    public Failure retrieved(Site site) {
        if (!reason.startsWith(FILED)) {
            return this;
        }
        return site.objects()
                .text(S3Uri.parse(reason.substring(FILED.length())))
                .map(text -> new Failure(kind, text, false))
                .orElse(this);
    }

    /** Swaps a reason that may not be logged for the place in the data bucket where it can be read. */
    private Failure filed(Site site) {
        if (loggable) {
            return this;
        }
        S3Uri uri = site.stack()
                .reports("_errors", Long.toHexString(site.scheduler().random()))
                .resolve("reason.txt");
        try {
            site.objects().put(uri, reason, "text/plain; charset=utf-8");
            return new Failure(kind, FILED + uri);
        } catch (DeltagateException e) {
            site.watcher().trouble("keeping the reason of a failure", e);
            return of(e);
        }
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
}
