package dev.deltagate.core.spool;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deltagate.core.base.DeltagateException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps blocks in memory up to a budget, and the rest in one private temporary file. The file is unlinked as soon as it
 * is open, so not even {@code kill -9} or a Lambda timeout leaves it behind.
 */
public final class LocalSpool implements Spool {
    private static final long DEFAULT_MEMORY = 16 << 20;

    private final Path folder;
    private final Map<String, List<Block>> streams = new HashMap<>();
    private long memoryLeft;
    private long fileSize;
    private @Nullable FileChannel file;

    /** Spills to the system's temporary folder. */
    public LocalSpool() {
        this(Path.of(System.getProperty("java.io.tmpdir")), DEFAULT_MEMORY);
    }

    public LocalSpool(Path folder, long memoryBytes) {
        this.folder = folder;
        this.memoryLeft = memoryBytes;
    }

    @Override
    public synchronized void append(String stream, byte[] block, int length) {
        var blocks = streams.computeIfAbsent(stream, name -> new ArrayList<>());
        if (length <= memoryLeft) {
            memoryLeft -= length;
            byte[] copy = Arrays.copyOf(block, length);
            blocks.add((offset, most) -> offset == 0 && most >= length
                    ? copy
                    : Arrays.copyOfRange(copy, offset, offset + Math.min(most, length - offset)));
            return;
        }
        try {
            FileChannel channel = file();
            long start = fileSize;
            var buffer = ByteBuffer.wrap(block, 0, length);
            while (buffer.hasRemaining()) {
                fileSize += channel.write(buffer, fileSize);
            }
            blocks.add((offset, most) -> load(channel, start + offset, Math.min(most, length - offset)));
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public synchronized Blocks read(String stream) {
        var blocks = List.copyOf(streams.getOrDefault(stream, List.of()));
        return new Blocks() {
            @Override
            public int count() {
                return blocks.size();
            }

            @Override
            public byte[] get(int index, int offset, int most) {
                return blocks.get(index).get(offset, most);
            }
        };
    }

    @Override
    public synchronized void drop(String stream) {
        streams.remove(stream);
    }

    /** The streams that hold blocks. */
    public synchronized Set<String> streams() {
        return Set.copyOf(streams.keySet());
    }

    @Override
    public synchronized void close() {
        streams.clear();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(Files.createTempFile(folder, "deltagate", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
        }
        return file;
    }

    private byte[] load(FileChannel channel, long start, int length) {
        var buffer = ByteBuffer.allocate(length);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, start + buffer.position()) < 0) {
                    throw new EOFException("the file is shorter than what was written");
                }
            }
        } catch (IOException e) {
            throw failed(e);
        }
        return buffer.array();
    }

    private interface Block {
        byte[] get(int offset, int most);
    }

    private DeltagateException failed(IOException e) {
        return DeltagateException.unavailable(
                "cannot use temporary space in " + folder + " (" + e.getMessage()
                        + "); a run needs about twice the input's size there, per view",
                e);
    }
}
