package dev.deltagate.cli.serve;

import dev.deltagate.cli.options.FeedPath;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.FileErrors;
import dev.deltagate.core.feed.Feed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The feed files in a folder, as they are at each call. A name is looked for among them, and never made a path. */
public record FeedFolder(Path folder) {
    public List<FeedPath> files() {
        if (!Files.isDirectory(folder)) {
            throw DeltagateException.setup(folder + " is not a folder; give --feeds the folder of the feed files");
        }
        try (var entries = Files.list(folder)) {
            return entries.filter(file -> FeedPath.isFile(file.toString()))
                    .sorted()
                    .map(FeedPath::of)
                    .filter(file -> Feed.isName(file.name()))
                    .toList();
        } catch (IOException e) {
            throw FileErrors.of("cannot list " + folder, e);
        }
    }

    public String text(String name) {
        Optional<FeedPath> found =
                files().stream().filter(file -> file.name().equals(name)).findFirst();
        String missing = "there is no feed " + name + "; add " + name + ".yaml to the server's feed files";
        return found.orElseThrow(() -> DeltagateException.notFound(missing)).text();
    }
}
