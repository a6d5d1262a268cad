package dev.deltagate.uploads.inbox;

import dev.deltagate.core.source.Source;
import java.io.InputStream;
import java.util.function.Supplier;

/** Reads bytes as records. The function supplies it, since this module knows no file format. */
public interface UploadReader {
    /** The extension of {@code fileName} gives the format, unless the feed does. */
    Source file(String uri, String fileName, Supplier<InputStream> opener);

    /** A JSON array of records. */
    Source page(String uri, byte[] json);
}
