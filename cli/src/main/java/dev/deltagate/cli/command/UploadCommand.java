package dev.deltagate.cli.command;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedPath;
import dev.deltagate.cli.options.Stacks;
import dev.deltagate.core.feed.FeedFile;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "upload",
        description = "Check feed files and put them in a deployed stack.",
        footer = "  deltagate upload products.yaml --stack deltagate")
public final class UploadCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "FEED_FILE", description = "If one is wrong, none is uploaded.")
    private List<Path> files = List.of();

    @Option(names = "--stack", required = true, paramLabel = "NAME", description = "The CloudFormation stack.")
    private String stackName = "";

    @Override
    public int run(CommandContext context) {
        List<FeedPath> paths = files.stream().map(FeedPath::of).toList();
        paths.forEach(path -> FeedFile.parse(path.name(), path.text()));
        Stack stack = Stacks.find(context.aws(), stackName);
        var feeds = new S3Feeds(context.aws(), stack.feeds());
        for (FeedPath path : paths) {
            feeds.upload(path.name(), path.text());
            context.terminal()
                    .say("uploaded " + feeds.uri(path.name()) + "; put its exports in s3://" + stack.inboxBucket() + "/"
                            + path.name() + "/");
        }
        return Exit.DONE;
    }
}
