package dev.deltagate.cli.io;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.FileErrors;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps an output from overwriting an input, the ledger or another output, under whatever name or link. */
public final class FileRoles {
    private final List<Use> uses = new ArrayList<>();

    private record Use(String role, Path file) {}

    /** Notes a file that must stay as it is. All of them come before the outputs. */
    public void reads(String role, Path file) {
        uses.add(new Use(role, file));
    }

    public void readsStandardInput() {
        reads("standard input", Terminal.IN);
    }

    public void writesStandardOutput(Terminal terminal) {
        if (terminal.out() instanceof FileOutputStream) {
            writes("standard output", Terminal.OUT);
        }
    }

    public void writes(String role, @Nullable Path file) {
        if (file == null) {
            return;
        }
        try {
            if (Files.isDirectory(file)) {
                throw DeltagateException.setup(role + " " + file + " is a folder; name a file");
            }
            // Devices and pipes hold nothing to overwrite.
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                return;
            }
            for (Use use : uses) {
                if (same(file, use.file())) {
                    throw DeltagateException.setup(
                            role + " and " + use.role() + " are the same file, " + file + "; choose another");
                }
            }
            uses.add(new Use(role, file));
        } catch (IOException e) {
            throw FileErrors.of("cannot write to " + file, e);
        }
    }

    private static boolean same(Path one, Path other) throws IOException {
        if (Files.exists(one) != Files.exists(other)) {
            return false;
        }
        return Files.exists(one)
                ? Files.isSameFile(one, other)
                : destination(one.toAbsolutePath()).equals(destination(other.toAbsolutePath()));
    }

    /** Where a file that does not exist yet would be created. */
    private static Path destination(Path file) throws IOException {
        if (!Files.notExists(file)) {
            return file.toRealPath();
        }
        return Files.isSymbolicLink(file)
                ? destination(file.resolveSibling(Files.readSymbolicLink(file)))
                : destination(Objects.requireNonNull(file.getParent())).resolve(file.getFileName());
    }
}
