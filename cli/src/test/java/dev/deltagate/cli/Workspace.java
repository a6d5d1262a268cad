package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A user's folder, and commands run in this process or in a child. */
abstract class Workspace {
    static final Path ROOT = Path.of(System.getProperty("deltagate.root"));
    static final String SNAPSHOT = "key: [sku]\nsnapshot: true\n";

    @TempDir
    Path folder;

    /** AWS settings and other variables for the commands. */
    Map<String, String> aws = Map.of();

    private final List<Process> children = new ArrayList<>();

    @AfterEach
    void stopChildren() {
        children.forEach(Process::destroyForcibly);
    }

    static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "sku,qty\n", "\n"));
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    String file(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    Result cli(String... args) {
        return piping("", args);
    }

    Result piping(String input, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)), out, new PrintStream(err, true, UTF_8), false);
        try (var context = new CommandContext(terminal, aws)) {
            return new Result(new Cli(context).run(args), out.toString(UTF_8), err.toString(UTF_8));
        }
    }

    /** A command for a JVM of its own, in the folder, with {@code tmp} for temporary files. */
    ProcessBuilder child(String heap, String... args) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-Ddeltagate.cache=" + folder.resolve("cache"),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(aws);
        return builder;
    }

    Process start(ProcessBuilder command) throws IOException {
        Process process = command.start();
        children.add(process);
        return process;
    }

    /** For commands that say little on standard error. */
    static Result finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out, err);
    }
}
