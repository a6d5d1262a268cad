package dev.deltagate.core.base;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is written for the user: where, what, and what to do. One about the input may quote names
 * from it, which are values in a file without its header, so only a {@link #loggable} message may reach a log.
 */
public final class DeltagateException extends RuntimeException {
    /** Says what the caller should do next. */
    public enum Kind {
        /** The file, page or request is wrong; the same input would fail again. */
        INPUT,
        /** The input is past a stated limit. */
        LIMIT,
        /** A named feed or run does not exist. */
        NOT_FOUND,
        /** The request does not fit the feed or its state. */
        CONFLICT,
        /** The feed file, a table, a queue or a permission is wrong; the input may be healthy. */
        SETUP,
        /** Others held a shard or the feed until the deadline. */
        BUSY,
        /** A service or disk failed, perhaps after doing the work. */
        UNAVAILABLE;

        /** Whether the same call may succeed with nothing changed. Repeating a call is always safe. */
        public boolean retryable() {
            return this == BUSY || this == UNAVAILABLE;
        }

        /** Whether it is about services and settings, so that its messages quote nothing from records. */
        public boolean loggable() {
            return retryable() || this == SETUP || this == NOT_FOUND;
        }
    }

    private final Kind kind;
    private final boolean loggable;

    public DeltagateException(Kind kind, String message) {
        this(kind, message, null);
    }

    public DeltagateException(Kind kind, String message, @Nullable Throwable cause) {
        this(kind, message, cause, kind.loggable());
    }

    private DeltagateException(Kind kind, String message, @Nullable Throwable cause, boolean loggable) {
        super(message, cause);
        this.kind = kind;
        this.loggable = loggable;
    }

    /** For a message that quotes nothing from records, and so may be logged whatever its kind. */
    public static DeltagateException plain(Kind kind, String message) {
        return new DeltagateException(kind, message, null, true);
    }

    /** For a fault in an event or a task's own members, and not in its records. It may be logged. */
    public static DeltagateException request(String message) {
        return plain(Kind.INPUT, message);
    }

    /** A member that an event or a task must have. */
    public static <T> T needed(@Nullable T member, String name) {
        return Optional.ofNullable(member).orElseThrow(() -> request("the event lacks " + name));
    }

    public static DeltagateException input(String message) {
        return new DeltagateException(Kind.INPUT, message);
    }

    public static DeltagateException limit(String message) {
        return new DeltagateException(Kind.LIMIT, message);
    }

    public static DeltagateException setup(String message) {
        return new DeltagateException(Kind.SETUP, message);
    }

    public static DeltagateException unavailable(String message, @Nullable Throwable cause) {
        return new DeltagateException(Kind.UNAVAILABLE, message, cause);
    }

    public static DeltagateException busy(String message) {
        return new DeltagateException(Kind.BUSY, message);
    }

    public static DeltagateException notFound(String message) {
        return new DeltagateException(Kind.NOT_FOUND, message);
    }

    public static DeltagateException conflict(String message) {
        return new DeltagateException(Kind.CONFLICT, message);
    }

    /** The same error, for a caller that knows where it happened. */
    public DeltagateException at(String place) {
        return new DeltagateException(kind, place + ": " + getMessage());
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the message may go to a log or an execution's history. */
    public boolean loggable() {
        return loggable;
    }
}
