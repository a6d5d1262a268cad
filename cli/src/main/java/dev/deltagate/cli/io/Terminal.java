package dev.deltagate.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.FileErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * The standard streams. Results go to {@code out}, and everything else to {@code err}.
 *
 * @param out not a {@link PrintStream}, which would hide a failed write
 * @param interactive whether a person is watching {@code err}
 */
public record Terminal(InputStream in, OutputStream out, PrintStream err, boolean interactive, Screen screen) {
    /** What the shell attached to the streams. */
    static final Path IN = Path.of("/dev/stdin");

    static final Path OUT = Path.of("/dev/stdout");

    /** Streams that nobody watches on a screen. */
    public Terminal(InputStream in, OutputStream out, PrintStream err, boolean interactive) {
        this(in, out, err, interactive, Screen.NONE);
    }

    public static Terminal system() {
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("deltagate.terminal"),
                Screen.system());
    }

    /** Whether {@code out} is a regular file, and not a pipe, a socket or a device. */
    public boolean writesToFile() {
        return out instanceof FileOutputStream && Files.isRegularFile(OUT);
    }

    /** Tells the user, on one line. */
    public void say(String line) {
        err.print(escape(line) + "\n");
    }

    /** Prints a result meant for people. */
    public void print(List<String> lines) {
        var text = new StringBuilder();
        lines.forEach(line -> text.append(escape(line)).append('\n'));
        write(text.toString());
    }

    /** Prints a result as it is. */
    public void write(String text) {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw FileErrors.of("cannot write to standard output", e);
        }
    }

    /** Keeps data from moving the cursor, reordering text or faking a line. JSON stays the same JSON. */
    public static String escape(String text) {
        var safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (Character.isISOControl(next)
                    || (next >= 0x2028 && next <= 0x202E)
                    || (next >= 0x2066 && next <= 0x2069)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                safe.append(next);
            }
        }
        return safe.toString();
    }
}
