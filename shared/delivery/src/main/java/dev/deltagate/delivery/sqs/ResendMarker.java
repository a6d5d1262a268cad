package dev.deltagate.delivery.sqs;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import java.util.List;

/** Marks keys in the ledger, so that the feed's next run sends them again. Thread-safe. */
@FunctionalInterface
public interface ResendMarker {
    /** How long to wait for a run that holds the keys' shards. */
    long PATIENCE_MILLIS = 10_000;

    /** Returns whether the marks are stored. Throws if they may be at another try. */
    boolean mark(Feed feed, View view, List<Key> keys);

    static ResendMarker in(Engine engine) {
        return (feed, view, keys) -> {
            // No run reads a mark in a ledger that the messages did not come from.
            if (engine.lacksLedger(feed)) {
                return false;
            }
            try {
                engine.resend(feed, view, keys, engine.scheduler().now() + PATIENCE_MILLIS);
                return true;
            } catch (DeltagateException e) {
                if (e.kind() == DeltagateException.Kind.CONFLICT) {
                    return false;
                }
                throw e;
            }
        };
    }
}
