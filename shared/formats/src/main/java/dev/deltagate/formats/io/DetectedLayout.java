package dev.deltagate.formats.io;

import dev.deltagate.core.feed.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a read learned about a file's shape, even if it then failed. {@code init} turns it into settings. */
public final class DetectedLayout {
    public Input.Format format = Input.Format.CSV;
    public @Nullable Character delimiter;
    /** Where the records seem to be, in an envelope that was refused because the feed does not say. */
    public @Nullable String records;
    /** The sheets that hold data, if the feed had to choose and did not. */
    public List<String> sheets = List.of();
    /** The first lines of a file that was read as delimited text. */
    public String head = "";
    /** How many lines seem to be titles, in a file that was refused because they might not be. */
    public int titleLines;
}
