package dev.deltagate.cli.io;

import dev.deltagate.formats.Export;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.input.ProxyInputStream;

/** Fails a read once its file has changed, so that no parser sees a mix of two versions, or an early end. */
public final class SteadyFile extends ProxyInputStream {
    private final Path file;
    private final Map<String, Object> stamp;

    private SteadyFile(Path file, Map<String, Object> stamp, InputStream in) {
        super(in);
        this.file = file;
        this.stamp = stamp;
    }

    /** Opens a path. A pipe or a device has no contents to compare, and is read as it is. */
    public static InputStream open(Path file) throws IOException {
        return watch(file, () -> new FileInputStream(file.toFile()));
    }

    /** Standard input, which the shell may have attached to a file. */
    public static InputStream standardInput(Terminal terminal) throws IOException {
        return terminal.in().equals(System.in) ? watch(Terminal.IN, terminal::in) : terminal.in();
    }

    private static InputStream watch(Path file, Export.Opener opener) throws IOException {
        return Files.isRegularFile(file) ? new SteadyFile(file, stamp(file), opener.open()) : opener.open();
    }

    /** A writer can set the time of modification back, but not ctime. */
    private static Map<String, Object> stamp(Path file) throws IOException {
        return Files.readAttributes(file, "unix:fileKey,size,lastModifiedTime,ctime");
    }

    @Override
    protected void afterRead(int bytes) throws IOException {
        if (!Files.exists(file) || !stamp(file).equals(stamp)) {
            throw new IOException("it changed while it was read, so nothing was sent; run again once it is complete");
        }
    }
}
