package dev.deltagate.uploads.worker;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.uploads.queue.Upload;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the state machine's steps pass on about a run.
 *
 * @param attempt the name under which they share the feed's lease; empty while a requested run waits for it
 */
public record Ticket(String feed, String run, String attempt) {
    public static Ticket of(Upload upload) {
        return new Ticket(upload.feed(), upload.run(), upload.attempt());
    }

    /** For a ticket read from a step's input, where anything may be missing. */
    public static Ticket checked(@Nullable Ticket read) {
        if (read == null
                || read.attempt == null
                || !Stream.of(read.feed, read.run).allMatch(name -> name != null && Feed.isName(name))) {
            throw DeltagateException.request("the input's ticket is not one that deltagate made");
        }
        return read;
    }
}
