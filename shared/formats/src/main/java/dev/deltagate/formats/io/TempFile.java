package dev.deltagate.formats.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deltagate.core.base.DeltagateException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A private temporary file for random access. It is unlinked once open, so not even {@code kill -9} leaves it. */
public final class TempFile implements AutoCloseable {
    private final FileChannel channel;
    private final ByteBuffer pending = ByteBuffer.allocate(1 << 16);
    private long size;

    public TempFile() {
        try {
            channel = FileChannel.open(Files.createTempFile("deltagate-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** Appends all of a stream. Only the stream's own failures leave as IOException. */
    public void copy(InputStream in) throws IOException {
        byte[] chunk = new byte[1 << 16];
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
            write(ByteBuffer.wrap(chunk, 0, count));
            size += count;
        }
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
    public InputStream stream() throws IOException {
        return CloseShieldInputStream.wrap(Channels.newInputStream(channel().position(0)));
    }

    /** A part of the file as memory outside the heap, to be used only until {@link #close}. */
    public ByteBuffer map(long start, long length) {
        try {
            return channel().map(FileChannel.MapMode.READ_WRITE, start, length);
        } catch (IOException e) {
            throw failed(e);
        }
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
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    static DeltagateException failed(IOException e) {
        return DeltagateException.unavailable(
                "a temporary file in " + System.getProperty("java.io.tmpdir") + " failed: " + e.getMessage(), e);
    }
}
