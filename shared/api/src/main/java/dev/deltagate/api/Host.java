package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.spool.Spool;
import java.util.function.Supplier;

/** What differs between the function and the local server. Thread-safe. */
public interface Host {
    /** Lends a page that starts now its outputs and its meter. */
    Resources resources(Spool spool);

    /** Does work that writes to the feed's ledger, under whatever lock that takes. */
    default <T> T writing(Feed feed, Supplier<T> work) {
        return work.get();
    }

    /**
     * Has a held or failed file run planned afresh, in its turn, and does not wait for that.
     *
     * @param past {@code FORCE}, {@code BASELINE} or {@code MIGRATE}
     * @return the run's new mode, as in reports
     * @throws DeltagateException {@code CONFLICT} if the run cannot be released
     */
    default String release(Feed feed, String run, Mode past) {
        throw DeltagateException.conflict(
                "only a stack's uploads are kept for release; run the file again with --migrate, --force or --baseline");
    }

    /**
     * Hears of each request that reached a route, once it has its answer.
     *
     * @param route such as {@code records}
     * @param feed a valid name, though perhaps of no feed
     */
    void answered(String route, String feed, Response response);
}
