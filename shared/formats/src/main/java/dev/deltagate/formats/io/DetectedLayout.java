package dev.deltagate.formats.io;

import dev.deltagate.core.feed.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a read learned about a file's shape, even if it then failed. {@code init} turns it into settings. */
public final class DetectedLayout {
    /** Whether the caller wants the best suggestion even if that takes reading the whole file. */
    public boolean thorough;

    public Input.Format format = Input.Format.CSV;
    public @Nullable String delimiter;

    /** The likeliest settings, for a file that was refused because the feed has to decide. */
    public @Nullable Input suggestion;

    /** The sheets that hold data, if the feed had to choose and did not. */
    public List<String> sheets = List.of();

    /** The first lines of a file that was read as delimited text. */
    public String head = "";
}
