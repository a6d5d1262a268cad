package dev.deltagate.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.cli.options.Backend;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.LedgerOptions;
import dev.deltagate.cli.serve.FeedFolder;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.FeedCache;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.target.Auth;
import dev.deltagate.delivery.sqs.BatchSender;
import dev.deltagate.delivery.sqs.Destinations;
import dev.deltagate.delivery.sqs.QueuePoller;
import dev.deltagate.delivery.sqs.ResendMarker;
import dev.deltagate.delivery.sqs.SqsConsumer;
import dev.deltagate.delivery.sqs.SsmParameters;
import dev.deltagate.delivery.target.EnvelopeTarget;
import dev.deltagate.delivery.target.Targets;
import dev.deltagate.delivery.target.http.Secrets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "deliver",
        description = {
            "Take a queue's messages to their HTTP targets.",
            "Each goes to the target in its feed file, or else is POSTed to --to, in order per key. The credential for --to is a header's whole value, from "
                    + EnvelopeTarget.CREDENTIAL_VARIABLE + " or --credential-parameter."
        },
        footer = {
            "  deltagate deliver --stack deltagate",
            "  deltagate deliver --queue \"$QUEUE_URL\" --feeds feeds --table ledger --drain",
            "  deltagate deliver --queue \"$URL\" --to https://api.example.com/in --rate 50"
        })
public final class DeliverCommand extends Subcommand {
    /** An edit to a feed file takes effect within this long. */
    private static final long FEED_FILE_MILLIS = 5_000;

    @Option(names = "--queue", paramLabel = "URL", description = "The queue. Default: the stack's change queue.")
    private @Nullable String queueUrl;

    @Option(
            names = "--feeds",
            paramLabel = "DIR",
            description = "The folder of feed files. Default: the stack's, or the working directory.")
    private @Nullable Path folder;

    @Option(names = "--to", paramLabel = "URL", description = "The target for feeds that name none.")
    private @Nullable String targetUrl;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "For --to: requests in any second, retries included; or N/m, in any minute.")
    private @Nullable String rateText;

    @Option(
            names = "--dead-letters",
            paramLabel = "URL",
            description = "The queue for refused messages. Default: the queue's own, or the stack's.")
    private @Nullable String deadLettersUrl;

    @Option(
            names = "--credential-parameter",
            paramLabel = "NAME",
            description = "The SSM parameter that holds the credential.")
    private String parameter = "";

    @Option(
            names = "--credential-header",
            paramLabel = "NAME",
            description = "The header that carries it. Default: Authorization.")
    private String header = Auth.USUAL_HEADER;

    @Option(names = "--drain", description = "Stop once the queue has nothing to hand out.")
    private boolean drain;

    @Mixin
    private LedgerOptions ledger = new LedgerOptions();

    @Override
    public int run(CommandContext context) {
        Flags.atMostOne("--feeds and --stack", folder != null, ledger.deployed());
        if ((targetUrl == null) != (rateText == null)) {
            throw DeltagateException.setup(
                    "--to and --rate go together; a feed's own target has its rate in the feed file");
        }
        var local = new FeedFolder(requireNonNullElse(folder, Path.of("")));
        try (Backend backend = ledger.open(context, local.folder())) {
            Optional<String> url =
                    Optional.ofNullable(queueUrl).or(() -> backend.stack().map(Stack::changeQueue));
            var queue = new SqsConsumer(
                    context.aws(), url.orElseThrow(() -> DeltagateException.setup("give --queue or --stack")));
            Destinations destinations = destinations(context, backend, local);
            var sender =
                    new BatchSender(context.aws(), destinations, marker(backend), deadLetters(queue, backend.stack()));
            var poller = new QueuePoller(queue, sender, context.terminal()::say);

            EnvelopeTarget fallback = destinations.fallback();
            context.terminal()
                    .say("delivering to " + (fallback == null ? "the feeds' targets" : fallback.host())
                            + (drain ? "" : "; stop with Ctrl-C"));
            QueuePoller.Totals totals = poller.run(drain);
            context.terminal()
                    .say(Summary.count(totals.delivered(), "message") + " delivered, "
                            + (totals.refusedByOwn() == 0
                                    ? ""
                                    : totals.refusedByOwn() + " refused by their feeds' targets, ")
                            + (totals.refused() - totals.refusedByOwn()) + " dead-lettered, " + totals.left()
                            + " left in the queue to be tried again");
            return totals.left() > 0 ? Exit.RETRY : totals.refusedByOwn() > 0 ? Exit.REFUSED : Exit.DONE;
        }
    }

    private Destinations destinations(CommandContext context, Backend backend, FeedFolder local) {
        AwsClients aws = context.aws();
        var parameters = new SsmParameters(aws);
        Map<String, String> variables = context.variables();
        Secrets secrets = ledger.stackName()
                .map(stack -> parameters.secretsOf(stack, variables))
                .orElseGet(() -> Secrets.inVariables(variables));
        var targets = new Targets(
                secrets,
                aws.scheduler(),
                backend.queues().isPresent() ? backend.ledger().documents() : null);
        EnvelopeTarget fallback = null;
        if (targetUrl != null && rateText != null) {
            fallback = targets.envelopes(
                    new EnvelopeTarget.Options(targetUrl, rateText, header, parameter), variables, parameters::read);
            fallback.check();
        }
        if (backend.stack().isPresent()) {
            return new Destinations(
                    new S3Feeds(aws, backend.stack().get().feeds()), targets, fallback, aws.scheduler());
        }
        if (local.files().isEmpty() && fallback == null) {
            throw DeltagateException.setup(
                    "there is no target; give the feed files' folder with --feeds, or --stack, or --to");
        }
        return new Destinations(
                new FeedCache(local::text, aws.scheduler(), FEED_FILE_MILLIS), targets, fallback, aws.scheduler());
    }

    private static ResendMarker marker(Backend backend) {
        ResendMarker marker = ResendMarker.in(new Engine(backend.ledger(), new SystemScheduler()));
        return (feed, view, keys) -> {
            try (var lock = backend.lock(feed.name())) {
                return marker.mark(feed, view, keys);
            }
        };
    }

    private Optional<SqsConsumer> deadLetters(SqsConsumer queue, Optional<Stack> stack) {
        if (deadLettersUrl != null) {
            var named = new SqsConsumer(queue.aws(), deadLettersUrl);
            named.requireOtherThan(queue);
            return Optional.of(named);
        }
        return queue.redrive()
                .map(SqsConsumer.Redrive::deadLetters)
                .or(() -> stack.map(it -> new SqsConsumer(queue.aws(), it.deadLetterQueue())))
                .filter(found -> !found.equals(queue));
    }
}
