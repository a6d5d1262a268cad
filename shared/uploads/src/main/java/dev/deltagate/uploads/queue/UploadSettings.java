package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.uploads.inbox.ObjectVersion;
import java.util.Map;

/**
 * When files run, and where.
 *
 * @param settleMillis how long a new file waits for older ones whose events are still on their way
 * @param largeBytes files from this size go straight to the state machine
 */
public record UploadSettings(long settleMillis, long largeBytes) {
    private static final int PACKING = 8;

    /** From {@code DELTAGATE_SETTLE_SECONDS} and {@code DELTAGATE_LARGE_BYTES}. */
    public static UploadSettings fromEnvironment(Map<String, String> variables) {
        // Ten seconds cover the cold start of a function that got the older file of a burst.
        return new UploadSettings(
                1000 * number(variables, "DELTAGATE_SETTLE_SECONDS", 10),
                number(variables, "DELTAGATE_LARGE_BYTES", 128 << 20));
    }

    public boolean isLarge(ObjectVersion object) {
        boolean packed = object.key().matches("(?is).*\\.(gz|zip|xlsx|parquet)");
        return object.size() * (packed ? PACKING : 1) >= largeBytes;
    }

    private static long number(Map<String, String> variables, String name, long usual) {
        String text = variables.getOrDefault(name, Long.toString(usual));
        if (!text.matches("\\d{1,15}")) {
            throw DeltagateException.setup("the environment variable " + name + " must be a whole number");
        }
        return Long.parseLong(text);
    }
}
