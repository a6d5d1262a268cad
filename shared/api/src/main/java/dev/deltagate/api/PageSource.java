package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;

/** A page as the engine reads it. The engine reads to the end before it writes, so a refusal here changes nothing. */
record PageSource(Source page, Mode mode) implements Source {
    @Override
    public String uri() {
        return page.uri();
    }

    @Override
    public void read(Feed feed, RowWriter rows) {
        try {
            page.read(feed, new AnswerBudget(feed, mode, rows));
        } catch (DeltagateException e) {
            throw reworded(e);
        }
    }

    /** The readers advise a change of the feed's input settings, which pages do not use. */
    private static DeltagateException reworded(DeltagateException e) {
        String message = String.valueOf(e.getMessage())
                .replace("set input.encoding to the file's encoding", "name the charset in Content-Type")
                .replace("set input.encoding", "name the charset in Content-Type")
                .replace("set input.records to that", "send that array alone");
        return new DeltagateException(e.kind(), message, e.getCause());
    }
}
