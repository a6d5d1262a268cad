package dev.deltagate.formats.io;

import dev.deltagate.core.base.DeltagateException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Counts a stream's bytes, and refuses more than a limit. */
public final class LimitedStream extends ProxyInputStream {
    /** Real exports shrink 5 to 50 times, and deflate's best is about 1,000. */
    private static final int EXPANSION = 500;

    private static final long ALWAYS_ALLOWED = 128 << 20;

    private final String uri;
    private final long limit;
    private long count;

    public LimitedStream(InputStream in, String uri, long limit) {
        super(in);
        this.uri = uri;
        this.limit = limit;
    }

    /** Refuses a decompression bomb long before it reaches the limit on size. */
    static void checkExpansion(String uri, long packed, long unpacked) {
        if (unpacked > ALWAYS_ALLOWED && unpacked / EXPANSION > packed) {
            throw DeltagateException.limit(uri + " unpacks to more than the limit of " + EXPANSION
                    + " times its size; if it is a real export, send it uncompressed");
        }
    }

    long count() {
        return count;
    }

    @Override
    protected void afterRead(int bytes) {
        count += Math.max(bytes, 0);
        if (count > limit) {
            String size = limit < 1 << 30 ? (limit >> 20) + " MiB" : (limit >> 30) + " GiB";
            throw DeltagateException.limit(
                    uri + " is larger than the limit of " + size + " after decompression; split it");
        }
    }
}
