package dev.deltagate.core.target;

import org.jspecify.annotations.Nullable;

/**
 * How one kind of change becomes a request.
 *
 * @param item what stands for one change in the body
 * @param batch the most changes in a request, or 0 if each goes by itself
 * @param body made from the items; null if the request has none
 * @param results null if the status decides for the whole request
 */
public record Operation(
        Method method,
        PathTemplate path,
        Expression item,
        int batch,
        int batchBytes,
        @Nullable Expression body,
        Encoding encoding,
        @Nullable ResultRules results) {

    public boolean batched() {
        return batch > 0;
    }

    public int mostRecords() {
        return Math.max(1, batch);
    }

    /** The methods that write. */
    public enum Method {
        POST,
        PUT,
        PATCH,
        DELETE
    }

    /** How the body's value is written. */
    public enum Encoding {
        JSON,
        NDJSON
    }
}
