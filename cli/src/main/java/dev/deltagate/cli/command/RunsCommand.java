package dev.deltagate.cli.command;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "runs",
        description = "List recent runs, or print one's report as JSON.",
        footer = {"  deltagate runs products.yaml", "  deltagate runs products --stack deltagate --limit 5 --json"})
public final class RunsCommand extends Subcommand {
    @Mixin
    private FeedOptions feed = new FeedOptions();

    @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = "A run's id, from the list.")
    private @Nullable String run;

    @Option(names = "--limit", paramLabel = "N", description = "How many runs to list. Default: 20.")
    private int limit = 20;

    @Option(names = "--json", description = "List whole reports, one per line.")
    private boolean json;

    @Override
    public int run(CommandContext context) {
        if (limit < 1) {
            throw DeltagateException.setup("--limit must be at least 1");
        }
        Terminal terminal = context.terminal();
        try (OpenFeed opened = feed.open(context)) {
            String name = opened.feed().name();
            RunStore runs = opened.engine().runs();
            List<Report> reports = run == null ? runs.recent(name, limit) : List.of(runs.get(name, run));
            if (reports.isEmpty()) {
                terminal.say(
                        "feed " + name + " has no runs in " + opened.backend().location(name));
            } else {
                terminal.print(
                        json || run != null
                                ? reports.stream().map(Report::toJson).toList()
                                : Summary.list(reports));
            }
        }
        return Exit.DONE;
    }
}
