package dev.deltagate.cli.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;

/** The unfinished last line that a crash leaves. Its fingerprint was not stored, so its change is sent again. */
final class TornLine {
    /** How every message begins. */
    private static final byte[] OPENING =
            ("{\"version\":" + StoredFormat.MESSAGE.version() + ",\"id\":\"").getBytes(StandardCharsets.UTF_8);

    private TornLine() {}

    static boolean ends(Path file) throws IOException {
        if (Files.size(file) == 0 || !Files.isReadable(file)) {
            return false;
        }
        try (FileChannel reader = FileChannel.open(file)) {
            return start(reader) < reader.size();
        }
    }

    /** Drops a torn message, ends a whole one that lacks only its line end, and refuses to touch anything else. */
    static void mend(Path file, FileChannel reader, FileChannel appender) throws IOException {
        long start = start(reader);
        if (start == reader.size()) {
            return;
        }
        byte[] first = opening(reader, start);
        int differs = Arrays.mismatch(first, OPENING);
        if (differs >= 0) {
            // Too little is left to tell whose it is, so the file's first line decides. A power cut can leave zeros.
            boolean stump = differs == first.length || first[differs] == 0;
            requireOwn(file, stump && Arrays.equals(opening(reader, 0), OPENING));
            appender.truncate(start);
            return;
        }
        OptionalLong length = wholeLength(reader, start);
        if (length.isEmpty()) {
            appender.truncate(start);
            return;
        }
        long end = start + length.getAsLong();
        requireOwn(file, end == reader.size() || opening(reader, end)[0] == 0);
        appender.truncate(end).write(ByteBuffer.wrap(new byte[] {'\n'}));
    }

    private static void requireOwn(Path file, boolean own) {
        if (!own) {
            throw DeltagateException.setup(file + " holds something other than changes; choose another file");
        }
    }

    private static byte[] opening(FileChannel reader, long position) throws IOException {
        return Channels.newInputStream(reader.position(position)).readNBytes(OPENING.length);
    }

    /** The length of the JSON object at a position, if it is whole. */
    private static OptionalLong wholeLength(FileChannel reader, long start) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(Channels.newInputStream(reader.position(start)))) {
            json.disable(JsonParser.Feature.AUTO_CLOSE_SOURCE).nextToken();
            return OptionalLong.of(json.skipChildren().currentLocation().getByteOffset());
        } catch (JsonParseException e) {
            return OptionalLong.empty();
        }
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
