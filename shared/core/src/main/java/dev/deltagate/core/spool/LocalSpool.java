package dev.deltagate.core.spool;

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
            byte[] copy = Arrays.copyOf(block, length);
            blocks.add((offset, most) -> offset == 0 && most >= length
                    ? copy
                    : Arrays.copyOfRange(copy, offset, offset + Math.min(most, length - offset)));
            return;
        }
        TempFile spilled = file == null ? new TempFile(folder) : file;
        file = spilled;
        long start = spilled.append(block, length);
        blocks.add((offset, most) -> spilled.read(start + offset, Math.min(most, length - offset)));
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
        if (file != null) {
            file.close();
        }
    }

    private interface Block {
        byte[] get(int offset, int most);
    }
}
