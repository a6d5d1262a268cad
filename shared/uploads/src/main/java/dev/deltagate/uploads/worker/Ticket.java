package dev.deltagate.uploads.worker;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.uploads.queue.Upload;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the state machine's steps pass on about a run.
 *
 * @param attempt the name under which they share the turn; empty while a requested run waits for it
 */
public record Ticket(String feed, String run, String attempt) {
    public static Ticket of(Upload upload) {
        return new Ticket(upload.feed(), upload.run(), upload.attempt());
    }

    public static Ticket read(@Nullable Object json) {
        if (json instanceof Map<?, ?> members
                && members.get("feed") instanceof String feed
                && members.get("run") instanceof String run
                && members.get("attempt") instanceof String attempt
                && Feed.isName(feed)
                && Feed.isName(run)) {
            return new Ticket(feed, run, attempt);
        }
        throw DeltagateException.request("the input's ticket is not one that deltagate made");
    }
}
