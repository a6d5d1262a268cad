package dev.deltagate.aws.s3;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.spool.Spool;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A spool that steps in different functions share. Each stream is one object under a prefix: the format's version, the
 * number of blocks, then each block after its length, all numbers in four bytes. A step works on local copies, and
 * calls {@link #flush} before it hands over. Writing to a stream replaces whatever another attempt left under its name.
 */
public final class S3Spool implements Spool {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int UPLOADS = 16;

    private final AwsClients aws;
    private final S3Objects objects;
    private final S3Uri prefix;
    private final Spool local;
    private final Map<String, Copy> copies = new ConcurrentHashMap<>();

    /** Keeps its copies in {@code local}, and closes it. */
    public S3Spool(AwsClients aws, S3Uri prefix, Spool local) {
        this.local = local;
        this.aws = aws;
        this.objects = new S3Objects(aws);
        this.prefix = prefix;
    }

    @Override
    public void append(String stream, byte[] block, int length) {
        copy(stream).append(block, length);
    }

    @Override
    public Blocks read(String stream) {
        return copy(stream).read();
    }

    /** Frees local space only, so that a retried step still finds its input. What was not flushed is lost. */
    @Override
    public void drop(String stream) {
        copy(stream).drop();
    }

    /** Uploads each stream that was written here since the last flush. */
    public void flush() {
        aws.scheduler().map(List.copyOf(copies.values()), UPLOADS, Copy::upload);
    }

    /** Does not flush: a step that failed must not hand over half its work. */
    @Override
    public void close() {
        local.close();
    }

    private Copy copy(String stream) {
        return copies.computeIfAbsent(stream, Copy::new);
    }

    /** What this process has of one stream. */
    private final class Copy {
        private final String stream;
        private final S3Uri object;
        private boolean downloaded;
        /** The object's length after its header, which is above 0 once the stream is written here. */
        private long written;

        private long uploaded;

        Copy(String stream) {
            this.stream = stream;
            this.object = prefix.resolve(stream);
        }

        synchronized void append(byte[] block, int length) {
            if (written == 0) {
                drop();
            }
            local.append(stream, block, length);
            written += Integer.BYTES + length;
        }

        synchronized Blocks read() {
            if (written == 0 && !downloaded) {
                // An earlier download may have stopped halfway.
                local.drop(stream);
                objects.find(object).ifPresent(this::download);
                downloaded = true;
            }
            return local.read(stream);
        }

        synchronized void drop() {
            local.drop(stream);
            downloaded = false;
            written = 0;
            uploaded = 0;
        }

        synchronized long upload() {
            if (uploaded < written) {
                Blocks blocks = local.read(stream);
                objects.put(object, () -> framed(blocks), HEADER_BYTES + written, "application/octet-stream");
                uploaded = written;
            }
            return uploaded;
        }

        private void download(S3Stream source) {
            try (var in = new DataInputStream(new BufferedInputStream(source))) {
                StoredFormat.SPOOL.check(in.readInt());
                for (int left = in.readInt(); left > 0; left--) {
                    byte[] block = new byte[in.readInt()];
                    in.readFully(block);
                    local.append(stream, block, block.length);
                }
                // Reading the end is what makes the SDK compare checksums.
                if (in.read() >= 0) {
                    throw new IOException("bytes follow the last block");
                }
            } catch (IOException e) {
                throw DeltagateException.unavailable(object + " is damaged; run the file again", e);
            }
        }
    }

    /** The object's bytes, with one block in memory at a time. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    private static InputStream framed(Blocks blocks) {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).putInt(StoredFormat.SPOOL.version());
        Stream<ByteBuffer> frames =
                IntStream.range(0, blocks.count()).mapToObj(blocks::get).map(S3Spool::frame);
        Iterator<ByteBuffer> pieces =
                Stream.concat(Stream.of(header.putInt(blocks.count())), frames).iterator();
        return new SequenceInputStream(new Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return pieces.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return new ByteArrayInputStream(pieces.next().array());
            }
        });
    }

    private static ByteBuffer frame(byte[] block) {
        return ByteBuffer.allocate(Integer.BYTES + block.length)
                .putInt(block.length)
                .put(block);
    }
}
