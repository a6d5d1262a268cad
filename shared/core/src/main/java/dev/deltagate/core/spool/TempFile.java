package dev.deltagate.core.spool;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deltagate.core.base.DeltagateException;
import java.io.EOFException;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** A private temporary file for random access. It is unlinked once open, so not even {@code kill -9} leaves it. */
public final class TempFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private final ByteBuffer pending = ByteBuffer.allocate(1 << 16);
    private long size;

    /** In the system's temporary folder. */
    public TempFile() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    TempFile(Path folder) {
        this.folder = folder;
        channel = io(() ->
                FileChannel.open(Files.createTempFile(folder, "deltagate-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE));
    }

    /** Appends all of a stream. Only the stream's own failures leave as IOException. */
    public void copy(InputStream in) throws IOException {
        byte[] chunk = new byte[1 << 16];
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
            flush();
            write(ByteBuffer.wrap(chunk, 0, count));
            size += count;
        }
    }

    /** Writes the start of an array at a place of the caller's choice. Not for a file that is appended to. */
    void write(long start, byte[] bytes, int length) {
        var buffer = ByteBuffer.wrap(bytes, 0, length);
        while (buffer.hasRemaining()) {
            io(() -> channel.write(buffer, start + buffer.position()));
        }
    }

    void truncate(long length) {
        io(() -> channel.truncate(length));
    }

    /** Safe beside other threads' calls. */
    byte[] read(long start, int length) {
        var buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (io(() -> channel.read(buffer, start + buffer.position())) < 0) {
                throw failed(new EOFException("the file is shorter than what was written"));
            }
        }
        return buffer.array();
    }

    public void append(byte[] bytes) {
        if (bytes.length > pending.remaining()) {
            flush();
        }
        if (bytes.length > pending.remaining()) {
            write(ByteBuffer.wrap(bytes));
        } else {
            pending.put(bytes);
        }
        size += bytes.length;
    }

    public long size() {
        return size;
    }

    public FileChannel channel() {
        flush();
        return channel;
    }

    /** Reads from the start. Closing the stream leaves the file open. */
    public InputStream stream() {
        return new FilterInputStream(Channels.newInputStream(io(() -> channel().position(0)))) {
            @Override
            public void close() {}
        };
    }

    /** A part of the file as memory outside the heap, to be used only until {@link #close}. */
    public ByteBuffer map(long start, long length) {
        return io(() -> channel().map(FileChannel.MapMode.READ_WRITE, start, length));
    }

    @Override
    public void close() {
        try (channel) {
            // A mapping would hold the disk space until it is collected. Windows cannot truncate under one.
            if (channel.isOpen() && File.separatorChar == '/') {
                channel.truncate(0);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private void flush() {
        write(pending.flip());
        pending.clear();
    }

    private void write(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            io(() -> channel.write(bytes));
        }
    }

    private <T> T io(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw failed(e);
        }
    }

    private DeltagateException failed(Exception e) {
        return DeltagateException.unavailable(
                "cannot use temporary space in " + folder + " (" + e.getMessage()
                        + "); a run needs about twice the input's size there, per view",
                e);
    }
}
