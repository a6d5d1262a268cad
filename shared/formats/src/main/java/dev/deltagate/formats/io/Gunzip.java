package dev.deltagate.formats.io;

import dev.deltagate.core.base.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Reads gzip with any number of members. The JDK's reader ends quietly at whatever follows a member and is not a whole
 * header, which would hide a file cut off between members; this one fails there.
 */
public final class Gunzip extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;
    private static final int EMPTY_MEMBERS = 500;

    private final String uri;
    private final LimitedStream packed;
    private long filledTo;
    private long unpacked;
    private int depth;

    public Gunzip(InputStream in, String uri) throws IOException {
        this(new LimitedStream(in, uri, Limits.FILE_BYTES), uri);
    }

    private Gunzip(LimitedStream packed, String uri) throws IOException {
        super(alwaysAvailable(packed), 1 << 16);
        this.packed = packed;
        this.uri = uri;
    }

    /** The JDK looks for another member only if bytes are available, which a network stream may deny at any time. */
    private static InputStream alwaysAvailable(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        filledTo = packed.count();
    }

    @Override
    public int read(byte[] to, int offset, int length) throws IOException {
        // The JDK calls this method again for each member that yields nothing.
        if (++depth > EMPTY_MEMBERS) {
            throw new ZipException("too many empty members");
        }
        int count = super.read(to, offset, length);
        if (--depth == 0) {
            unpacked += Math.max(count, 0);
            LimitedStream.checkExpansion(uri, packed.count(), unpacked);
        }
        if (count < 0 && (packed.read() >= 0 || packed.count() != filledTo - inf.getRemaining() + TRAILER_BYTES)) {
            throw new ZipException("what follows the last whole gzip member is cut off or is not gzip");
        }
        return count;
    }
}
