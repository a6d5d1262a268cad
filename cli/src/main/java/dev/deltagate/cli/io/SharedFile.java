package dev.deltagate.cli.io;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOConsumer;

/** Writes durably to a file that other runs may write to as well, and that its reader may move away at any time. */
public final class SharedFile {
    private SharedFile() {}

    /**
     * Adds to the file under its lock. It opens the path anew, so that a file which was moved or deleted is started again.
     *
     * @param mend gets a channel to read and one to append, and deals with whatever a crash left at the end
     */
    public static void append(Path file, IOBiConsumer<FileChannel, FileChannel> mend, IOConsumer<OutputStream> lines)
            throws IOException {
        try (var out = new FileOutputStream(file.toFile(), true);
                FileChannel reader = FileChannel.open(file)) {
            Object opened = Files.getAttribute(file, "fileKey");
            try (var lock = out.getChannel().lock()) {
                mend.accept(reader, out.getChannel());
                long before = reader.size();
                lines.accept(out);
                if (reader.size() == before) {
                    return;
                }
                out.getFD().sync();
                if (before == 0) {
                    // The name of a new file must be on disk too.
                    syncFolderOf(file);
                }
            }
            requireInPlace(file, opened);
        }
    }

    /** Replaces the file's contents in one step, so that a crash leaves either the old ones or the new. */
    public static void rewrite(Path link, IOBiConsumer<FileChannel, OutputStream> copy) throws IOException {
        Path file = link.toRealPath();
        Path next = file.resolveSibling("." + file.getFileName() + ".next");
        Object opened = Files.getAttribute(file, "fileKey");
        try (FileChannel old = FileChannel.open(file, READ, WRITE);
                var lock = old.lock()) {
            Files.deleteIfExists(next);
            Files.createFile(next, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try (var out = new FileOutputStream(next.toFile())) {
                copy.accept(old, out);
                out.getFD().sync();
                requireInPlace(file, opened);
                Files.setPosixFilePermissions(next, Files.getPosixFilePermissions(file));
                Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(next);
            }
            syncFolderOf(file);
        }
    }

    private static void requireInPlace(Path file, Object opened) throws IOException {
        if (Files.notExists(file) || !Objects.equals(opened, Files.getAttribute(file, "fileKey"))) {
            throw new IOException("it was moved or deleted during a write, which will be sent again");
        }
    }

    private static void syncFolderOf(Path file) throws IOException {
        // A path such as /dev/stdout is a link to a file that somebody else made.
        if (!Files.isSymbolicLink(file)) {
            try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent())) {
                folder.force(true);
            }
        }
    }
}
