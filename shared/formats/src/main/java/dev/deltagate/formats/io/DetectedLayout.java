package dev.deltagate.formats.io;

import dev.deltagate.core.feed.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a read learned about a file's shape, even if it then failed. {@code init} turns it into settings. */
public final class DetectedLayout {
    public Input.Format format = Input.Format.CSV;

    @Nullable
    public Character delimiter;

    @Nullable
    public String records;

    public List<String> sheets = List.of();
    public String head = "";
    public int titleLines;

    public DetectedLayout() {}

    public Input.Format format() {
        return format;
    }

    public @Nullable Character delimiter() {
        return delimiter;
    }

    /** Where the records seem to be, in an envelope that was refused because the feed does not say. */
    public @Nullable String records() {
        return records;
    }

    /** The sheets that hold data, if the feed had to choose and did not. */
    public List<String> sheets() {
        return sheets;
    }

    /** How many lines seem to be titles, in a file that was refused because they might not be. */
    public int titleLines() {
        return titleLines;
    }

    /** The first lines of a file that was read as delimited text. */
    public String head() {
        return head;
    }
}
