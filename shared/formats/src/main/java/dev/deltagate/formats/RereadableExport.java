package dev.deltagate.formats;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.spool.TempFile;
import dev.deltagate.formats.io.DetectedLayout;
import dev.deltagate.formats.io.ReadContext;
import java.io.IOException;
import java.io.InputStream;

/** A copy of an export that can be read again under other settings, even if it came from a pipe. */
public final class RereadableExport implements AutoCloseable {
    private final Export export;
    private final TempFile copy = new TempFile();
    private boolean copied;
    private DetectedLayout detected = new DetectedLayout();

    public RereadableExport(Export export) {
        this.export = export;
    }

    public void read(Feed feed, RowWriter rows) {
        detected = new DetectedLayout();
        detected.thorough = true;
        export.from(this::open).read(new ReadContext(export.uri(), feed, rows, detected, false));
    }

    /** What the last read found. */
    public DetectedLayout detected() {
        return detected;
    }

    private InputStream open() throws IOException {
        if (!copied) {
            try (InputStream in = export.open()) {
                copy.copy(in);
            }
            copied = true;
        }
        return copy.stream();
    }

    @Override
    public void close() {
        copy.close();
    }
}
