package dev.deltagate.cli.serve;

import dev.deltagate.cli.options.FeedPath;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.FileErrors;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Feeds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The feed files in a folder, as they are at each call. A name is looked for among them, and never made a path. */
public final class FeedFolder implements Feeds {
    private final Path folder;
    private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();

    public FeedFolder(Path folder) {
        this.folder = folder;
    }

    public Path folder() {
        return folder;
    }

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

    @Override
    public Feed get(String name) {
        String yaml = files().stream()
                .filter(file -> file.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new DeltagateException(
                        DeltagateException.Kind.NOT_FOUND,
                        "there is no feed " + name + "; add " + name + ".yaml to the server's feed files"))
                .text();
        // Parsing compiles the preconditions, which is slow.
        Parsed last = parsed.get(name);
        if (last == null || !last.yaml().equals(yaml)) {
            last = new Parsed(yaml, FeedFile.parse(name, yaml));
            parsed.put(name, last);
        }
        return last.feed();
    }

    private record Parsed(String yaml, Feed feed) {}
}
