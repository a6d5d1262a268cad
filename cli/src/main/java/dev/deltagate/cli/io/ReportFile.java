package dev.deltagate.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.sink.Message;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of {@code --report}, if there is one. */
public final class ReportFile implements AutoCloseable {
    private final @Nullable Path path;
    private @Nullable LineSink file;

    public ReportFile(@Nullable Path path) {
        this.path = path;
    }

    /** Called before anything is sent: a wrong path shows at once, and a crash leaves no older report behind. */
    public synchronized void open() {
        if (path != null && file == null) {
            file = LineSink.replacing(path);
        }
    }

    public synchronized void write(Report report) {
        open();
        if (file != null) {
            file.send(List.of(new Message("", "", new Bytes(report.toJson().getBytes(UTF_8)))), () -> {});
        }
    }

    @Override
    public synchronized void close() {
        if (file != null) {
            file.close();
        }
    }
}
