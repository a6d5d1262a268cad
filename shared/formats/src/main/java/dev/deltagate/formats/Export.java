package dev.deltagate.formats;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.Input;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import dev.deltagate.formats.io.DetectedLayout;
import dev.deltagate.formats.io.Gunzip;
import dev.deltagate.formats.io.LimitedStream;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TransportStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file, object or stream in any format of docs/formats.md, packed or not. */
public final class Export implements Source {
    /** Opens the bytes. Called once per read; the reader closes the stream. */
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }

    private final String uri;
    private final String fileName;
    private final Opener opener;
    private final Content content;

    /**
     * Describes an export without opening it.
     *
     * @param uri names it in messages and errors
     * @param fileName its extension gives the format, unless the feed does
     */
    public Export(String uri, String fileName, Opener opener) {
        this(uri, fileName, opener, (context, in) -> Unpacker.read(context, fileName, in, 0));
    }

    private Export(String uri, String fileName, Opener opener, Content content) {
        this.uri = uri;
        this.fileName = fileName;
        this.opener = opener;
        this.content = content;
    }

    public static Export of(Path file) {
        return new Export(file.toString(), String.valueOf(file.getFileName()), () -> open(file));
    }

    /** A request's body. The feed's {@code input} settings describe its files, so none of them applies. */
    public static Export ofPage(String uri, byte[] body, Input.Format format, boolean gzip) {
        return new Export(uri, "", () -> new ByteArrayInputStream(body), (context, in) -> {
            try (var page = new LimitedStream(gzip ? new Gunzip(in, uri) : in, uri, Limits.PAGE_BYTES)) {
                Feed feed = context.feed().with(Input.DEFAULT.as(format, null));
                Unpacker.parse(new ReadContext(uri, feed, context.rows(), context.detected(), true), format, page);
            }
        });
    }

    @Override
    public String uri() {
        return uri;
    }

    public String fileName() {
        return fileName;
    }

    @Override
    public void read(Feed feed, RowWriter rows) {
        read(new ReadContext(uri, feed, rows, new DetectedLayout(), false));
    }

    void read(ReadContext context) {
        try (InputStream in = open()) {
            content.read(context, in);
        } catch (IOException e) {
            throw context.damaged(e);
        }
    }

    InputStream open() {
        try {
            return new TransportStream(uri, opener.open());
        } catch (IOException e) {
            throw TransportStream.failed(uri, e);
        }
    }

    /** The same export, with its bytes coming from elsewhere. */
    Export from(Opener copy) {
        return new Export(uri, fileName, copy, content);
    }

    /** Returns the size of a file that can be read, or -1 if it is a pipe or a device. */
    public static long check(Path file) {
        if (Files.isDirectory(file)) {
            throw DeltagateException.input(file + " is a folder; name the files in it");
        }
        if (!Files.isReadable(file)) {
            throw DeltagateException.input("cannot read " + file
                    + (Files.notExists(file) ? ": no such file or folder" : ": permission denied"));
        }
        return Files.isRegularFile(file) ? file.toFile().length() : -1;
    }

    private static InputStream open(Path file) throws IOException {
        check(file);
        return new FileInputStream(file.toFile());
    }

    private interface Content {
        void read(ReadContext context, InputStream in) throws IOException;
    }
}
