package dev.deltagate.cli.options;

import dev.deltagate.cli.io.TextFiles;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.FeedFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A feed file, and the name that it gives its feed. */
public record FeedPath(Path file, String name) {
    private static final List<String> EXTENSIONS = List.of(".yaml", ".yml");

    public static FeedPath of(Path file) {
        return named(file)
                .orElseThrow(() -> DeltagateException.setup(
                        file + " is not a feed file: name one after its feed, such as products.yaml"));
    }

    /** The file that an argument means. A bare name means its file in the working directory, if there is one. */
    static Optional<FeedPath> find(String argument) {
        Path path = Path.of(argument);
        if (isFile(argument) || argument.contains("/") || (argument.contains(".") && Files.isRegularFile(path))) {
            return Optional.of(of(path));
        }
        for (String extension : EXTENSIONS) {
            if (Files.exists(Path.of(argument + extension))) {
                return named(Path.of(argument + extension));
            }
        }
        return Optional.empty();
    }

    public static boolean isFile(String argument) {
        return named(Path.of(argument)).isPresent();
    }

    public String text() {
        return FeedFile.requireText(name, TextFiles.read("the feed file " + file, file));
    }

    Path folder() {
        return file.resolveSibling("");
    }

    private static Optional<FeedPath> named(Path file) {
        String name = String.valueOf(file.getFileName());
        for (String extension : EXTENSIONS) {
            if (name.toLowerCase(Locale.ROOT).endsWith(extension)) {
                return Optional.of(new FeedPath(file, name.substring(0, name.length() - extension.length())));
            }
        }
        return Optional.empty();
    }
}
