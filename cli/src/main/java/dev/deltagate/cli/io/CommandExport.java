package dev.deltagate.cli.io;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import dev.deltagate.formats.Export;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.commons.io.input.ProxyInputStream;

/** The output of a shell command, as a run's one part. The command may hold a password, so nothing here quotes it. */
public final class CommandExport implements Source, AutoCloseable {
    public static final String URI = "command";

    /** How long a command whose output was refused gets to fail by itself, which would be the better explanation. */
    private static final int GRACE_SECONDS = 2;

    private final String command;
    private final UnaryOperator<InputStream> watch;
    private final List<Process> started = new ArrayList<>();
    private boolean closed;

    public CommandExport(String command, UnaryOperator<InputStream> watch) {
        this.command = command;
        this.watch = watch;
    }

    @Override
    public String uri() {
        return URI;
    }

    @Override
    public void read(Feed feed, RowWriter rows) {
        try {
            // Checked apart, because bash quotes the line in a syntax error.
            if (start(new ProcessBuilder("bash", "-n", "-c", "--", command).redirectError(Redirect.DISCARD))
                            .waitFor()
                    != 0) {
                throw DeltagateException.unavailable(
                        "the command of --from is not valid bash, so nothing was sent; check its quotes", null);
            }
            // Background jobs may still be writing, and would otherwise outlive the shell.
            var shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", "trap wait EXIT; " + command);
            read(start(shell.redirectInput(Redirect.INHERIT).redirectError(Redirect.INHERIT)), feed, rows);
        } catch (IOException | InterruptedException e) {
            throw DeltagateException.unavailable("cannot run the command of --from: " + e.getMessage(), e);
        } finally {
            close();
        }
    }

    private void read(Process process, Feed feed, RowWriter rows) throws IOException, InterruptedException {
        InputStream output = new ProxyInputStream(process.getInputStream()) {
            @Override
            protected void afterRead(int bytes) {
                if (bytes < 0) {
                    requireSuccess(process.onExit().join());
                }
            }

            /** A reader that has all it needs must not break the command's pipe. */
            @Override
            public void close() {}
        };
        try {
            new Export(uri(), "", () -> watch.apply(output)).read(feed, rows);
        } catch (DeltagateException e) {
            if (process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS)) {
                requireSuccess(process);
            }
            throw e;
        }
        output.transferTo(OutputStream.nullOutputStream());
    }

    private static void requireSuccess(Process ended) {
        if (ended.exitValue() != 0) {
            throw DeltagateException.unavailable(
                    "the command of --from failed with status " + ended.exitValue() + ", so nothing was sent", null);
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException {
        if (closed) {
            throw new IOException("the run has ended");
        }
        Process process = builder.start();
        started.add(process);
        return process;
    }

    /** Kills what is still running. Safe from any thread. */
    @Override
    public synchronized void close() {
        closed = true;
        started.stream().filter(Process::isAlive).forEach(process -> kill(process.toHandle()));
    }

    /** A parent goes before its children, or it could start the next one. */
    private static void kill(ProcessHandle process) {
        List<ProcessHandle> children = process.children().toList();
        process.destroyForcibly();
        children.forEach(CommandExport::kill);
    }
}
