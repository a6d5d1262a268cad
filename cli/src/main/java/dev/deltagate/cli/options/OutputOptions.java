package dev.deltagate.cli.options;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.sqs.SqsSinks;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.LineSink;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.table.TableOptions;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Routes;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.delivery.target.Patience;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where changes, duplicates and rejects go, for any command to mix in. */
public final class OutputOptions {
    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "Append changes to this file. With run, a .csv or .tsv file gets a table. Default: the feed's target, or standard output.")
    private @Nullable Path out;

    @Option(names = "--queue", paramLabel = "URL", description = "Send changes to this SQS queue.")
    private @Nullable String queue;

    @Option(names = "--duplicates", paramLabel = "FILE", description = "Write duplicate rows to this file.")
    private @Nullable Path duplicates;

    @Option(names = "--rejects", paramLabel = "FILE", description = "Write rejected rows, with reasons, to this file.")
    private @Nullable Path rejects;

    /** Opens the sinks of an {@code --out} that is a table. Only a run has one. */
    private @Nullable Supplier<Function<View, Sink>> tables;

    /**
     * Open files, and the outputs that write to them.
     *
     * @param piped whether a view's changes go to a pipe, a socket or a device, which may lose what it has taken
     */
    public record Opened(Outputs outputs, List<LineSink> files, Predicate<View> piped) implements AutoCloseable {
        @Override
        public void close() {
            files.forEach(LineSink::close);
        }
    }

    /** Refuses options that contradict each other or would overwrite a file. */
    public void check(FileRoles roles) {
        if (out != null && TableOptions.isTable(out)) {
            throw DeltagateException.setup(
                    "a table holds one feed, so this command writes JSON Lines; give --out a .jsonl file");
        }
        check(roles, out);
    }

    /** The same for a run of one feed, whose changes may go to a table. */
    public void check(FileRoles roles, TableOptions options, Feed feed, Terminal terminal) {
        Path table = out != null && TableOptions.isTable(out) ? out : null;
        options.check(table, feed, roles);
        tables = table == null ? null : () -> options.open(table, feed, terminal);
        check(roles, table == null ? out : null);
    }

    private void check(FileRoles roles, @Nullable Path lines) {
        Flags.atMostOne("--out and --queue", out != null, queue != null);
        roles.writes("--out", lines);
        roles.writes("--duplicates", duplicates);
        roles.writes("--rejects", rejects);
    }

    /** Whether a flag names a place for changes. */
    public boolean namesOutput() {
        return out != null || queue != null;
    }

    /**
     * Flags win over the queues and targets that feed files name.
     *
     * @param sends false if no change will be sent, which leaves {@code --out} and {@code --queue} untouched
     * @param standard gives standard output, which takes a dry run's changes and those with nowhere else to go
     * @param deadline gives the epoch millisecond after which a run that starts now makes no request to a target
     */
    public Opened open(
            CommandContext context,
            Backend backend,
            boolean sends,
            Function<View, Sink> standard,
            LongSupplier deadline) {
        var files = new ArrayList<LineSink>();
        Optional<Outputs> queues = backend.queues();
        Function<View, Sink> usual = queues.isPresent() ? queues.get()::changes : standard;
        Function<View, Sink> changes = view -> isDirect(view, backend)
                ? context.targets().sink(view, Patience.ofRun(deadline.getAsLong(), context.terminal()::say))
                : usual.apply(view);
        if (sends && tables != null) {
            changes = tables.get();
        } else if (sends && out != null) {
            Sink file = add(files, LineSink.appending(out));
            changes = view -> file;
        } else if (sends && queue != null) {
            Sink sqs = new SqsSinks(
                            context.aws(), backend.stack().map(Stack::payloads).orElse(null))
                    .get(queue);
            changes = view -> sqs;
        }
        Sink duplicateFile = duplicates == null ? null : add(files, LineSink.replacing(duplicates));
        Sink rejectFile = rejects == null ? null : add(files, LineSink.replacing(rejects));
        var rehearsal = new Routes(standard, view -> duplicateFile, view -> rejectFile, Outputs.NONE);
        Outputs named = queues.orElse(Outputs.NONE);
        var routes = new Routes(
                changes,
                duplicateFile == null ? named::duplicates : view -> duplicateFile,
                rejectFile == null ? named::rejects : view -> rejectFile,
                rehearsal);
        boolean piped = isPiped(context.terminal(), backend);
        return new Opened(routes, files, view -> sends && piped && !isDirect(view, backend));
    }

    private boolean isPiped(Terminal terminal, Backend backend) {
        return out != null
                ? tables == null && !Files.isRegularFile(out)
                : queue == null && backend.queues().isEmpty() && !terminal.writesToFile();
    }

    /** Where there is a queue, the target gets its changes from whoever delivers that. */
    private boolean isDirect(View view, Backend backend) {
        boolean queued = backend.stack().isPresent()
                || (backend.queues().isPresent() && view.queues().changes() != null);
        return view.target() != null && !namesOutput() && !queued;
    }

    private static Sink add(List<LineSink> files, LineSink file) {
        files.add(file);
        return file;
    }
}
