package dev.deltagate.cli.diff;

import dev.deltagate.cli.options.InputOptions;
import dev.deltagate.core.diff.Diff;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.Input;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import dev.deltagate.formats.Export;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** The two files of a diff. A feed names one format, so files with different extensions each go by their own. */
record ExportPair(Export old, Export current, InputOptions flags) {
    Diff.Request request(Feed feed, View view, Map<String, String> given) {
        return new Diff.Request(feed, view, source(old), source(current), sameKind(), given);
    }

    private boolean sameKind() {
        return extension(old).equals(extension(current));
    }

    private Source source(Export file) {
        return new Source() {
            @Override
            public String uri() {
                return file.uri();
            }

            @Override
            public void read(Feed feed, RowWriter rows) {
                Input input = feed.input();
                Input own = Arrays.stream(Input.Format.values())
                        .filter(format -> !sameKind() && format.name().equalsIgnoreCase(extension(file)))
                        .map(format -> input.as(format, input.encoding()))
                        .findFirst()
                        .orElse(input);
                file.read(feed.with(flags.over(own)), rows);
            }
        };
    }

    private static String extension(Export file) {
        String unpacked = file.fileName().toLowerCase(Locale.ROOT).replaceFirst("(\\.(gz|gzip|zip))+$", "");
        return unpacked.replaceFirst("^[^.]*$|^.*\\.", "");
    }
}
