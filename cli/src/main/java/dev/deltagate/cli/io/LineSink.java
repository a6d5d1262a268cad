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
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Writes a message per line. A batch is flushed, and synced if it went to a file, before it counts as sent. */
public final class LineSink implements MessageSink, AutoCloseable {
    private final String name;
    private final OutputStream out;
    /** What comes before and after a batch of lines. */
    private final IOConsumer<IORunnable> batch;

    private final Closeable resources;

    private LineSink(String name, OutputStream out, IOConsumer<IORunnable> batch, Closeable resources) {
        this.name = name;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.batch = batch;
        this.resources = resources;
    }

    /** Standard output, which stays open. */
    public static LineSink standard(Terminal terminal) {
        OutputStream out = terminal.out();
        IOConsumer<IORunnable> batch = IORunnable::run;
        if (out instanceof FileOutputStream redirected && Files.isRegularFile(Terminal.OUT)) {
            batch = lines -> {
                // After >> a torn line would swallow the next message. The shell owns the file, so it is not cut.
                if (TornLine.ends(Terminal.OUT)) {
                    out.write('\n');
                }
                lines.run();
                redirected.getFD().sync();
            };
        }
        return new LineSink("standard output", out, batch, () -> {});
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
            boolean created = Files.notExists(file);
            var out = new FileOutputStream(file.toFile(), append);
            if (!Files.isRegularFile(file)) {
                return new LineSink(file.toString(), out, IORunnable::run, out);
            }
            if (created) {
                try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent())) {
                    folder.force(true);
                }
            }
            FileChannel reader = FileChannel.open(file);
            IOConsumer<IORunnable> batch = lines -> {
                try (var lock = out.getChannel().lock()) {
                    TornLine.drop(file, reader, out.getChannel());
                    lines.run();
                    out.getFD().sync();
                }
            };
            Closeable both = () -> {
                try (reader) {
                    out.close();
                }
            };
            if (reader.size() > 0) {
                batch.accept(() -> {});
            }
            return new LineSink(file.toString(), out, batch, both);
        } catch (IOException e) {
            throw FileErrors.of("cannot write to " + file, e);
        }
    }

    @Override
    public synchronized List<Answer> send(List<Message> messages, Runnable beforeCall) {
        beforeCall.run();
        try {
            batch.accept(() -> {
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
