package dev.deltagate.core.base;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Turns a failed file operation into a message, and tells a wrong path from a fault that may pass. */
public final class FileErrors {
    private FileErrors() {}

    public static DeltagateException of(String attempt, IOException e) {
        String reason = reason(e);
        boolean wrongPath = (e instanceof FileSystemException || e instanceof FileNotFoundException)
                && !reason.contains("No space left");
        return new DeltagateException(
                wrongPath ? DeltagateException.Kind.SETUP : DeltagateException.Kind.UNAVAILABLE,
                attempt + ": " + reason,
                e);
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is not a folder";
        }
        return String.valueOf(e instanceof FileSystemException named ? named.getReason() : e.getMessage());
    }
}
