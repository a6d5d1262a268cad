package dev.deltagate.cli.command;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.Stacks;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.delivery.sqs.BatchSender;
import dev.deltagate.delivery.sqs.QueuePoller;
import dev.deltagate.delivery.sqs.SqsConsumer;
import dev.deltagate.delivery.sqs.SsmParameters;
import dev.deltagate.delivery.target.Credential;
import dev.deltagate.delivery.target.HttpTarget;
import dev.deltagate.delivery.target.Rate;
import dev.deltagate.delivery.target.RateLimiter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "deliver",
        description = {
            "Feed a rate-limited HTTP target from a queue.",
            "Each message is POSTed, in order per key. The credential is a header's whole value, from "
                    + Credential.VARIABLE + " or --credential-parameter."
        },
        footer = {
            "  deltagate deliver --queue \"$QUEUE_URL\" --to https://api.example.com/changes --rate 50",
            "  deltagate deliver --stack deltagate --to https://api.example.com/changes --rate 600/m --drain"
        })
final class DeliverCommand extends Subcommand {
    @Option(names = "--queue", paramLabel = "URL", description = "The queue. Default: the stack's change queue.")
    private @Nullable String queueUrl;

    @Option(names = "--to", paramLabel = "URL", required = true, description = "The target.")
    private String targetUrl = "";

    @Option(
            names = "--rate",
            paramLabel = "N",
            required = true,
            description = "Requests in any second, retries included; or N/m, in any minute.")
    private String rateText = "";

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
    private String header = Credential.USUAL_HEADER;

    @Option(
            names = "--stack",
            paramLabel = "NAME",
            description = "Use this stack's queues, and share the rate with its other senders.")
    private @Nullable String stackName;

    @Option(names = "--drain", description = "Stop once the queue has nothing to hand out.")
    private boolean drain;

    @Override
    int run(CommandContext context) {
        Rate rate = Rate.parse(rateText);
        AwsClients aws = context.aws();
        var target = new HttpTarget(
                targetUrl,
                Credential.find(header, parameter, System.getenv(), new SsmParameters(aws)::read),
                aws.scheduler());
        target.check();
        Optional<Stack> stack = Optional.ofNullable(stackName).map(name -> Stacks.find(aws, name));
        Optional<String> url = Optional.ofNullable(queueUrl).or(() -> stack.map(Stack::changeQueue));
        var queue = new SqsConsumer(aws, url.orElseThrow(() -> DeltagateException.setup("give --queue or --stack")));
        RateLimiter limiter = stack.map(it -> new DynamoLedger(aws, it.table()).documents())
                .map(documents -> RateLimiter.shared(rate, aws.scheduler(), documents, target))
                .orElseGet(() -> RateLimiter.local(rate, aws.scheduler()));
        var sender = new BatchSender(aws, target, limiter, deadLetters(queue, stack));
        var poller = new QueuePoller(queue, sender, context.terminal()::say);

        context.terminal().say("delivering to " + target.host() + (drain ? "" : "; stop with Ctrl-C"));
        QueuePoller.Totals totals = poller.run(drain);
        context.terminal()
                .say(Summary.count(totals.delivered(), "message") + " delivered, " + totals.refused()
                        + " dead-lettered, " + totals.left() + " left in the queue to be tried again");
        return totals.left() > 0 ? Exit.RETRY : Exit.DONE;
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
