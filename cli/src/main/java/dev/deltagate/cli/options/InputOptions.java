package dev.deltagate.cli.options;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Input;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code input} settings that a file may need before it has a feed file, or when it has no name. */
public final class InputOptions {
    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "csv, json, jsonl, xml, xlsx, xls or parquet. Default: by extension.")
    private @Nullable String format;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8.")
    private @Nullable String encoding;

    public Input over(Input base) {
        var given = new HashMap<String, @Nullable String>();
        given.put("format", format);
        given.put("encoding", encoding);
        if (format == null && encoding == null) {
            return base;
        }
        Input flags =
                FeedFile.parse("flags", Json.write(Map.of("input", given))).input();
        return base.as(
                format == null ? base.format() : flags.format(), encoding == null ? base.encoding() : flags.encoding());
    }
}
