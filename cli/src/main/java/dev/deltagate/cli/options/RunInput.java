package dev.deltagate.cli.options;

import dev.deltagate.cli.io.CommandExport;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.source.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run reads: files, or the output of a command. */
public final class RunInput implements AutoCloseable {
    private final List<String> files;
    private final @Nullable String command;
    private volatile @Nullable CommandExport output;

    public RunInput(List<String> files, @Nullable String command) {
        this.files = files;
        this.command = command;
    }

    /** Refuses a run with no input or with both kinds, and notes the files that must stay as they are. */
    public void check(FileRoles roles) {
        Flags.atMostOne("FILE and --from", !files.isEmpty(), command != null);
        if (files.isEmpty() && (command == null || command.isBlank())) {
            throw DeltagateException.setup(
                    "give a FILE to read, - for standard input, or --from COMMAND; see deltagate run --help");
        }
        Inputs.protect(files, roles);
    }

    /** The parts' names, for a report. */
    public List<String> names() {
        return command == null ? files : List.of(CommandExport.URI);
    }

    /** A command starts only when its part is read. */
    public List<? extends Source> open(CommandContext context, ProgressDisplay progress) {
        if (command == null) {
            return Inputs.open(files, context, progress);
        }
        progress.expect(-1);
        var part = new CommandExport(command, progress::watch);
        output = part;
        return List.of(part);
    }

    /** Ends the command. Safe from any thread. */
    @Override
    public void close() {
        if (output != null) {
            output.close();
        }
    }
}
