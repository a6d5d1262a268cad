package dev.deltagate.core.target;

import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP API that takes a view's changes. docs/targets.md describes each setting.
 *
 * @param url without a slash at its end
 * @param create tried when {@code upsert} answers 404
 * @param delete null if deletes are ignored, or the view has none
 */
public record Target(
        URI url,
        @Nullable Auth auth,
        Map<String, String> headers,
        Rate rate,
        int concurrency,
        @Nullable Expression throttled,
        Operation upsert,
        @Nullable Operation create,
        @Nullable Operation delete,
        boolean ignoresDeletes) {

    /** The upsert, and the delete if there is one. */
    public Stream<Operation> operations() {
        return delete == null ? Stream.of(upsert) : Stream.of(upsert, delete);
    }
}
