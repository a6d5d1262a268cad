package dev.deltagate.core.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger holds for one key and, given a file, what a run would do with it. {@code Json} writes it as it is.
 *
 * @param state absent, stored, expired, resend, checked or in-doubt
 * @param meaning the state in a sentence
 * @param expires an ISO 8601 time
 * @param missingSnapshots how many snapshots in a row have lacked the key
 * @param hold why a run would be held
 * @param rows the file's rows that have the key, or one finding without a line if none has
 */
public record Explanation(
        String feed,
        String view,
        Map<String, String> key,
        int shard,
        String state,
        String meaning,
        @Nullable String fingerprint,
        @Nullable String expires,
        long missingSnapshots,
        @Nullable String hold,
        List<Finding> rows) {

    /**
     * One verdict and its cause.
     *
     * @param verdict {@code absent} if the key is neither in the file nor deleted by it
     */
    public record Finding(@Nullable String uri, @Nullable Long line, String verdict, boolean sent, String reason) {}
}
