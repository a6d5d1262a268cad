package dev.deltagate.cli;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.core.runtime.Worker;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.util.Map;

/** The process: its streams, its libraries' settings and its exit status. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Terminal terminal = prepare();
        if (args.length > 0 && args[0].equals("run")) {
            // On a second core, while this thread reads the arguments and the feed file.
            new Worker(EmbeddedLedger::preload);
        }
        System.exit(new Cli(new CommandContext(terminal, Map.of())).run(args));
    }

    static Terminal prepare() {
        // Naming a provider silences SLF4J, and spares its search through every jar.
        System.getProperties().putIfAbsent("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN");
        // The Excel 97 reader logs through Log4j, and its messages may quote the input.
        System.setProperty("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
        System.setProperty("log4j2.simplelogLevel", "OFF");
        // picocli would load the classes of converters that no option needs.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        Terminal terminal = Terminal.system();
        // A library's stray print must not land among the changes.
        System.setOut(terminal.err());
        return terminal;
    }
}
