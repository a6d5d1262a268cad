package dev.deltagate.cli.io;

import dev.deltagate.core.base.FileErrors;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** Writes a message per line. A batch is flushed, and synced if it went to a file, before it counts as sent. */
public final class LineSink implements MessageSink, AutoCloseable {
    private final String name;
    private final Destination destination;
    private final Closeable resources;

    /** Hands a batch its stream, and does what comes before and after. */
    private interface Destination {
        void take(IOConsumer<OutputStream> lines) throws IOException;
    }

    private LineSink(String name, Destination destination, Closeable resources) {
        this.name = name;
        this.destination = destination;
        this.resources = resources;
    }

    /** Standard output, which stays open. */
    public static LineSink standard(Terminal terminal) {
        OutputStream out = terminal.out();
        if (!terminal.writesToFile()) {
            return new LineSink("standard output", lines -> lines.accept(out), () -> {});
        }
        // A file that has no name from the start is a caller's way to capture the output.
        boolean named = outputHasName();
        Destination redirected = lines -> {
            // After >> a torn line would swallow the next message. The shell owns the file, so it is not cut.
            if (TornLine.ends(Terminal.OUT)) {
                out.write('\n');
            }
            lines.accept(out);
            ((FileOutputStream) out).getFD().sync();
            if (named && !outputHasName()) {
                throw new IOException("its file was deleted");
            }
        };
        return new LineSink("standard output", redirected, () -> {});
    }

    private static boolean outputHasName() {
        try {
            return !Files.getAttribute(Terminal.OUT, "unix:nlink").equals(0);
        } catch (IOException e) {
            throw FileErrors.of("cannot write to standard output", e);
        }
    }

    /** Adds to a file, which other runs may be adding to as well. */
    public static LineSink appending(Path file) {
        return open(file, true);
    }

    public static LineSink replacing(Path file) {
        return open(file, false);
    }

    private static LineSink open(Path file, boolean append) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                var out = new FileOutputStream(file.toFile(), append);
                return new LineSink(file.toString(), lines -> lines.accept(out), out);
            }
            if (!append && Files.exists(file)) {
                new FileOutputStream(file.toFile()).close();
            }
            appendTo(file, out -> {});
            return new LineSink(file.toString(), lines -> appendTo(file, lines), () -> {});
        } catch (IOException e) {
            throw FileErrors.of("cannot write to " + file, e);
        }
    }

    private static void appendTo(Path file, IOConsumer<OutputStream> lines) throws IOException {
        SharedFile.append(file, (reader, appender) -> TornLine.mend(file, reader, appender), lines);
    }

    @Override
    public synchronized List<Answer> send(List<Message> messages, Runnable beforeCall) {
        beforeCall.run();
        try {
            destination.take(stream -> {
                var out = new BufferedOutputStream(stream, 1 << 16);
                for (Message message : messages) {
                    out.write(message.body().array());
                    out.write('\n');
                }
                out.flush();
            });
            return Answer.allAccepted(messages);
        } catch (IOException e) {
            throw FileErrors.of("cannot write to " + name, e);
        }
    }

    @Override
    public void close() {
        try {
            resources.close();
        } catch (IOException e) {
            throw FileErrors.of("cannot write to " + name, e);
        }
    }
}
