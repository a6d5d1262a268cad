package dev.deltagate.core.internal.split;

import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.ledger.ScopeState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What reading one group of a run's parts found. The rows themselves are in the spool.
 *
 * @param skipped lines that are no record
 * @param names the top-level names met in parts that have no header
 * @param common those that every record of those parts had, or null if there was no such record
 * @param filled how many records filled each column, by its name in lower case
 */
public record SplitResult(
        List<Part> parts,
        long malformed,
        long skipped,
        List<String> names,
        @Nullable List<String> common,
        Map<String, Long> filled,
        Map<String, Share> views) {
    /**
     * One part.
     *
     * @param number as in a {@link Position}
     * @param source the part's own URI, or that of the archive that holds it
     * @param header empty if it has none
     * @param unfinished whether its last record has no line end
     * @param counted whether it states its own number of records
     * @param totals the numbers that it states for the whole run
     */
    public record Part(
            int number,
            String source,
            String uri,
            List<String> header,
            long rows,
            boolean unfinished,
            boolean counted,
            List<Long> totals) {}

    /**
     * One view's share.
     *
     * @param indexed how many rows went to each of the {@link Key#SHARDS} shards
     * @param unseen the configured fields that no record had
     * @param passed the stream of rows that passed, for a view that uses no ledger
     * @param ends for each scope that the rows name, as in {@link LastExport#ends}
     * @param scopes the stored state of each, if the view has scopes
     */
    public record Share(
            Tally tally,
            List<Long> indexed,
            List<String> unseen,
            List<String> passed,
            Map<String, List<String>> ends,
            Map<String, ScopeState> scopes) {}
}
