package dev.deltagate.formats.io;

import dev.deltagate.core.base.DeltagateException;

/** Carries an error up to the reader that knows its line. Errors from the stream, which pass unchanged, never use it. */
public final class UnlocatedError extends RuntimeException {
    private final DeltagateException error;

    public UnlocatedError(DeltagateException error) {
        super(error);
        this.error = error;
    }

    public static UnlocatedError limit(String why) {
        return new UnlocatedError(DeltagateException.limit(why));
    }

    public DeltagateException error() {
        return error;
    }
}
