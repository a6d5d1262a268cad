package dev.deltagate.core.internal.split;

import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Key;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What reading one group of a run's parts found. The rows themselves are in the spool.
 *
 * @param names the top-level names met in parts that have no header
 * @param common those that every record of those parts had, or null if there was no such record
 */
public record SplitResult(
        List<Part> parts,
        long malformed,
        List<String> names,
        @Nullable List<String> common,
        Map<String, Share> views) {
    /** One part. The header is empty if it has none. */
    public record Part(String uri, List<String> header, long rows) {}

    /**
     * One view's share.
     *
     * @param indexed how many rows went to each of the {@link Key#SHARDS} shards
     * @param unseen the configured fields that no record had
     * @param passed the stream of rows that passed, for a view that uses no ledger
     */
    public record Share(Tally tally, List<Long> indexed, List<String> unseen, List<String> passed) {}
}
