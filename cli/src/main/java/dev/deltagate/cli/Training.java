package dev.deltagate.cli;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Typical runs in a scratch folder. The launcher archives the classes they load, so that later starts are quick. */
public final class Training {
    private Training() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        String feed = write(
                folder, "sample.yaml", "# A sample.\nkey: [id]\nsnapshot: true\nignore: [at]\ntrack-fields: true\n");
        String first = write(folder, "first.csv", "id,name,at\n1,a,x\n2,\"b,é\",x\n3,c,x\n3,c,x\n,d,x\n");
        String second = write(folder, "second.jsonl", "{\"id\":1,\"name\":[1.5]}\n{\"id\":4,\"name\":null}\n");
        String out = folder.resolve("out").toString();
        String report = folder.resolve("report").toString();
        Terminal terminal = Main.prepare();
        EmbeddedLedger.preload();
        var cli = new Cli(new CommandContext(terminal, Map.of()));
        cli.run("run", feed, first, "--report", report);
        cli.run("run", feed, second, "--dry-run");
        cli.run("run", feed, second, "--out", out);
        cli.run("run", "flags", first, "--key", "id", "--snapshot", "--state", folder.toString());
        cli.run("explain", feed, "1", "--file", first);
        cli.run("runs", feed);
        cli.run("--help");
    }

    private static String write(Path folder, String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }
}
