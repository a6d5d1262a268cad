package dev.deltagate.aws.files;

/** Tells Step Functions, by this class's name, that the same task may succeed later. */
public final class RetryableException extends RuntimeException {
    public RetryableException(String message) {
        super(message, null, false, false);
    }
}
