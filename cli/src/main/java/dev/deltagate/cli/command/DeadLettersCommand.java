package dev.deltagate.cli.command;

import dev.deltagate.aws.Stack;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.delivery.sqs.DeadLetters;
import dev.deltagate.delivery.sqs.DeadLetters.Fate;
import dev.deltagate.delivery.sqs.SqsConsumer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dead-letters",
        description = {
            "List a feed's dead letters with their reasons, and mark their keys for the next run to send.",
            "Those dead letters are then removed. All others stay in the queue."
        },
        footer = {
            "  deltagate dead-letters products --stack deltagate",
            "  deltagate dead-letters products.yaml --table ledger --queue \"$DLQ_URL\""
        })
public final class DeadLettersCommand extends Subcommand {
    @Option(names = "--queue", paramLabel = "URL", description = "The dead-letter queue. Default: the stack's.")
    private @Nullable String queueUrl;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Override
    public int run(CommandContext context) {
        try (OpenFeed opened = feedOptions.open(context)) {
            String url = Optional.ofNullable(queueUrl)
                    .or(() -> opened.backend().stack().map(Stack::deadLetterQueue))
                    .orElseThrow(() -> DeltagateException.setup("give the dead-letter queue's --queue, or --stack"));
            opened.requireLedger();
            String feed = opened.feed().name();
            try (var lock = opened.backend().lock(feed)) {
                Map<Fate, Integer> fates = new DeadLetters(
                                new SqsConsumer(context.aws(), url),
                                opened.engine(),
                                opened.feed(),
                                letter -> context.terminal().print(List.of(line(letter, opened.feed()))))
                        .markForResend();
                fates.putIfAbsent(Fate.MARKED, 0);
                fates.forEach((fate, count) ->
                        context.terminal().say(feed + ": " + Summary.count(count, "dead letter") + " " + tell(fate)));
            }
        }
        return Exit.DONE;
    }

    private static String line(DeadLetters.Listed letter, Feed feed) {
        return (feed.views().size() == 1 ? "" : letter.view() + ": ")
                + letter.key()
                + (letter.reason().isEmpty() ? "" : ": " + letter.reason());
    }

    private static String tell(Fate fate) {
        return switch (fate) {
            case MARKED -> "marked for the next run to send, and removed";
            case OTHER_FEED -> "of other feeds left alone";
            case KEYLESS -> "without a key left alone; send them as they are with deltagate deliver --queue";
            case UNUSABLE -> "left alone: unreadable, or of a view that is gone or has another key";
        };
    }
}
