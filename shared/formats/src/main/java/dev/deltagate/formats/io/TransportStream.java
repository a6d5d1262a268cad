package dev.deltagate.formats.io;

import dev.deltagate.core.base.DeltagateException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * The stream from a disk or the network. Its failures leave as unchecked, retryable errors, so that no parser above
 * can mistake them for bad content or for the end of the file.
 */
public final class TransportStream extends ProxyInputStream {
    private final String uri;

    public TransportStream(String uri, InputStream in) {
        super(in);
        this.uri = uri;
    }

    /** Only a hint, and asking a pipe's channel for it fails. */
    @Override
    public int available() {
        return 0;
    }

    @Override
    protected void handleIOException(IOException e) {
        throw failed(uri, e);
    }

    public static DeltagateException failed(String uri, IOException e) {
        return DeltagateException.unavailable(uri + " could not be read: " + e.getMessage(), e);
    }
}
