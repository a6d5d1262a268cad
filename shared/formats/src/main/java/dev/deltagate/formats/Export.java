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
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
        this(uri, fileName, opener, (reading, in) -> Unpacker.read(reading, fileName, in));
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
        return new Export(uri, "", () -> new ByteArrayInputStream(body), (reading, in) -> {
            try (var page = new LimitedStream(gzip ? new Gunzip(in, uri) : in, uri, Limits.PAGE_BYTES)) {
                Unpacker.parse(reading.with(Input.DEFAULT.as(format)), format, page);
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
        read(new ReadContext(uri, feed, rows, new DetectedLayout()));
    }

    void read(ReadContext reading) {
        try (InputStream in = open()) {
            content.read(reading, in);
        } catch (IOException e) {
            throw reading.damaged(e);
        }
    }

    InputStream open() {
        return TransportStream.open(uri, opener);
    }

    /** The same export, with its bytes coming from elsewhere. */
    Export from(Opener copy) {
        return new Export(uri, fileName, copy, content);
    }

    private static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw DeltagateException.input(file + " is a folder; name the files in it");
        }
        try {
            return Files.newInputStream(file);
        } catch (AccessDeniedException e) {
            throw DeltagateException.input(file + " cannot be read: permission denied");
        } catch (IOException e) {
            if (e instanceof NoSuchFileException || !Files.exists(file)) {
                throw DeltagateException.input(file + ": no such file");
            }
            throw e;
        }
    }

    private interface Content {
        void read(ReadContext reading, InputStream in) throws IOException;
    }
}
