package dev.deltagate.sqlite;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps SQLite's native library in the launcher's cache. Left to itself the driver unpacks a copy at every start, which
 * is slow and stays behind after {@code kill -9}.
 */
final class NativeLibrary {
    private NativeLibrary() {}

    static void useCache() throws IOException {
        String cache = System.getProperty("deltagate.cache", "");
        if (cache.isEmpty() || System.getProperty("org.sqlite.lib.path") != null) {
            return;
        }
        String name = LibraryLoaderUtil.getNativeLibName();
        Path library = Path.of(cache, SQLiteJDBCLoader.getVersion() + "-" + name);
        if (!Files.exists(library)) {
            unpack(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name, Path.of(cache), library);
        }
        System.setProperty("org.sqlite.lib.path", cache);
        System.setProperty("org.sqlite.lib.name", library.getFileName().toString());
        // The driver lists this folder at every start, and /tmp can be huge.
        System.setProperty("org.sqlite.tmpdir", cache);
    }

    private static void unpack(String resource, Path folder, Path library) throws IOException {
        try (InputStream in = SQLiteJDBCLoader.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IOException("SQLite has no build for this platform");
            }
            Path partial = Files.createTempFile(Files.createDirectories(folder), "sqlite", ".partial");
            Files.write(partial, in.readAllBytes(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
