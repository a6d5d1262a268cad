package dev.deltagate.formats.io;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.Input;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.source.RowWriter;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;

/** One read of one export: its settings, where its rows go, and the wording of its errors. */
public record ReadContext(String uri, Feed feed, RowWriter rows, DetectedLayout detected, boolean page, Proofs proofs) {
    public static final String RECORD_LIMIT = "the limit of " + (Limits.RECORD_BYTES >> 20) + " MiB";

    public ReadContext(String uri, Feed feed, RowWriter rows, DetectedLayout detected, boolean page) {
        this(uri, feed, rows, detected, page, new Proofs());
    }

    public Input input() {
        return feed.input();
    }

    public ReadContext with(Input input) {
        return new ReadContext(uri, feed.with(input), rows, detected, page, proofs);
    }

    /** Starts one of an archive's files as a part of its own. */
    public ReadContext startPart(String name) {
        String partUri = uri + "!/" + name;
        rows.part(partUri);
        return new ReadContext(partUri, feed, rows, detected, page);
    }

    /** Notes the likeliest way past a refusal that follows. */
    public void suggest(Input likeliest) {
        detected.suggestion = likeliest;
    }

    /** A page's sender cannot use the feed's {@code input} settings, and gets other advice than a file's. */
    public String advise(String forFile, String forPage) {
        return page ? forPage : forFile;
    }

    public Columns columns(List<String> names, long line) {
        try {
            return new Columns(names);
        } catch (DeltagateException e) {
            throw at(line, e);
        }
    }

    public DeltagateException refuse(String why) {
        return DeltagateException.input(uri + ": " + why);
    }

    public DeltagateException refuse(long line, String why) {
        return at(line, DeltagateException.input(why));
    }

    public DeltagateException limit(long line, String why) {
        return at(line, DeltagateException.limit(why));
    }

    public DeltagateException rowTooLarge(long line) {
        return limit(line, "the row is past " + RECORD_LIMIT + " or of " + Limits.COLUMNS + " columns");
    }

    /** Adds the place to an error that has none. */
    public DeltagateException at(long line, DeltagateException error) {
        return error.at(uri + ", line " + line);
    }

    /** Failures of the transport never arrive here as IOException (see {@link TransportStream}), so the content is at fault. */
    public DeltagateException damaged(IOException cause) {
        return refuse(
                cause instanceof EOFException
                        ? "the compressed data is cut off; send the whole file again"
                        : "the compressed data is damaged (" + cause.getMessage() + "); send the file again");
    }
}
