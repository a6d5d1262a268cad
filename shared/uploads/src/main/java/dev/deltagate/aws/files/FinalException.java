package dev.deltagate.aws.files;

/** Tells Step Functions, by this class's name, that the same task would fail again. */
public final class FinalException extends RuntimeException {
    public FinalException(String message) {
        super(message, null, false, false);
    }
}
