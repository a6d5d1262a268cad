package dev.deltagate.core.source;

import dev.deltagate.core.feed.Feed;

/** One part of a run: a file, an object or a page. An archive may {@linkplain RowWriter#part hold several}. */
public interface Source {
    /** Names the part in messages and errors. */
    String uri();

    /**
     * Reads the part to its end, once, as {@link Feed#input} says. {@link Feed#fieldNames} help to find the header.
     *
     * @throws dev.deltagate.core.base.DeltagateException naming the part and line, if it cannot be read to its end
     */
    void read(Feed feed, RowWriter rows);
}
