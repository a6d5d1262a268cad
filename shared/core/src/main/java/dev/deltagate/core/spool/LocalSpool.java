package dev.deltagate.core.spool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps blocks in memory up to a budget, and the rest in one {@link TempFile}. */
public final class LocalSpool implements Spool {
    private static final long DEFAULT_MEMORY = 16 << 20;

    private final Path folder;
    private final Map<String, List<Block>> streams = new HashMap<>();
    private final FreeSpace space = new FreeSpace();
    private long memoryLeft;
    private @Nullable TempFile file;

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
            blocks.add(new InMemory(Arrays.copyOf(block, length)));
            return;
        }
        TempFile spilled = file == null ? new TempFile(folder) : file;
        file = spilled;
        long start = space.take(length);
        spilled.write(start, block, length);
        blocks.add(new OnDisk(spilled, start, length));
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
        for (Block block : streams.getOrDefault(stream, List.of())) {
            if (block instanceof OnDisk spilled) {
                space.giveBack(spilled.start(), spilled.length());
            } else {
                memoryLeft += block.length();
            }
        }
        streams.remove(stream);
        if (file != null) {
            file.truncate(space.end());
        }
    }

    /** How far the temporary file reaches. */
    synchronized long diskBytes() throws IOException {
        return file == null ? 0 : file.channel().size();
    }

    /** The streams that hold blocks. */
    public synchronized Set<String> streams() {
        return Set.copyOf(streams.keySet());
    }

    @Override
    public synchronized void close() {
        streams.clear();
        if (file != null) {
            file.close();
        }
    }

    private interface Block {
        int length();

        byte[] get(int offset, int most);
    }

    private static final class InMemory implements Block {
        private final byte[] bytes;

        InMemory(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public int length() {
            return bytes.length;
        }

        @Override
        public byte[] get(int offset, int most) {
            return offset == 0 && most >= bytes.length
                    ? bytes
                    : Arrays.copyOfRange(bytes, offset, offset + Math.min(most, bytes.length - offset));
        }
    }

    private record OnDisk(TempFile file, long start, int length) implements Block {
        @Override
        public byte[] get(int offset, int most) {
            return file.read(start + offset, Math.min(most, length - offset));
        }
    }
}
