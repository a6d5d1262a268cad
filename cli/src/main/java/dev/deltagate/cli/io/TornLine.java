package dev.deltagate.cli.io;

import dev.deltagate.core.base.DeltagateException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The unfinished last line that a crash leaves. Its fingerprint was not stored, so its change is sent again. */
final class TornLine {
    private TornLine() {}

    static boolean ends(Path file) throws IOException {
        if (Files.size(file) == 0 || !Files.isReadable(file)) {
            return false;
        }
        try (FileChannel reader = FileChannel.open(file)) {
            return start(reader) < reader.size();
        }
    }

    static void drop(Path file, FileChannel reader, FileChannel writer) throws IOException {
        long start = start(reader);
        if (start == reader.size()) {
            return;
        }
        var first = ByteBuffer.allocate(1);
        reader.read(first, 0);
        // A power cut can leave zeros.
        if (first.get(0) != '{' && first.get(0) != 0) {
            throw DeltagateException.setup(file + " holds something other than changes; choose another file");
        }
        writer.truncate(start);
    }

    /** The position after the last line end. */
    private static long start(FileChannel reader) throws IOException {
        var buffer = ByteBuffer.allocate(8192);
        for (long end = reader.size(); end > 0; end -= buffer.capacity()) {
            long from = Math.max(0, end - buffer.capacity());
            for (int i = reader.read(buffer.clear(), from) - 1; i >= 0; i--) {
                if (buffer.get(i) == '\n') {
                    return from + i + 1;
                }
            }
        }
        return 0;
    }
}
