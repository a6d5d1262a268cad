package dev.deltagate.cli.command;

import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedPath;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.feed.FeedFile;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Check feed files.", footer = "  deltagate validate feeds/*.yaml")
public final class ValidateCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "FEED_FILE", description = "Such as products.yaml.")
    private List<Path> files = List.of();

    @Override
    public int run(CommandContext context) {
        for (Path file : files) {
            FeedPath path = FeedPath.of(file);
            int views = FeedFile.parse(path.name(), path.text()).views().size();
            context.terminal()
                    .print(List.of(file + " is valid: feed " + path.name() + ", " + Summary.count(views, "view")));
        }
        return Exit.DONE;
    }
}
