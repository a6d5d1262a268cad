package dev.deltagate.functions.delivery;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse.BatchItemFailure;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.target.Auth;
import dev.deltagate.delivery.sqs.BatchResult;
import dev.deltagate.delivery.sqs.BatchSender;
import dev.deltagate.delivery.sqs.Destinations;
import dev.deltagate.delivery.sqs.ReceivedMessage;
import dev.deltagate.delivery.sqs.ResendMarker;
import dev.deltagate.delivery.sqs.SqsConsumer;
import dev.deltagate.delivery.sqs.SsmParameters;
import dev.deltagate.delivery.target.EnvelopeTarget;
import dev.deltagate.delivery.target.Targets;
import dev.deltagate.delivery.target.http.Secrets;
import dev.deltagate.delivery.target.http.Transport;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Metric;
import dev.deltagate.functions.common.Wiring;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes the change queue's messages to their targets, and tells Lambda which must stay in the queue. */
public final class DeliveryHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
    /** For the last request's answer, and the calls to AWS that follow it. */
    private static final long SPARE_MILLIS = Transport.TIMEOUT.toMillis() + 30_000;

    private final Wiring wiring;
    private final SqsConsumer queue;
    private final BatchSender sender;

    public DeliveryHandler() {
        this(Wiring.fromEnvironment());
    }

    public DeliveryHandler(Wiring wiring) {
        AwsClients aws = wiring.aws();
        Map<String, String> variables = wiring.variables();
        var parameters = new SsmParameters(aws);
        Secrets secrets = parameters.secretsOf(variables.getOrDefault("DELTAGATE_STACK", ""), variables);
        var targets = new Targets(secrets, aws.scheduler(), wiring.ledger().documents());
        var options = new EnvelopeTarget.Options(
                variables.getOrDefault("DELTAGATE_DELIVERY_URL", ""),
                variables.getOrDefault("DELTAGATE_DELIVERY_RATE", ""),
                variables.getOrDefault("DELTAGATE_DELIVERY_HEADER", Auth.USUAL_HEADER),
                variables.getOrDefault("DELTAGATE_DELIVERY_PARAMETER", ""));
        EnvelopeTarget fallback =
                options.url().isEmpty() ? null : targets.envelopes(options, variables, parameters::read);
        this.wiring = wiring;
        this.queue = new SqsConsumer(aws, wiring.stack().changeQueue());
        this.sender = new BatchSender(
                aws,
                new Destinations(wiring.feeds(), targets, fallback, aws.scheduler()),
                ResendMarker.in(wiring.engine()),
                Optional.of(new SqsConsumer(aws, wiring.stack().deadLetterQueue())));
    }

    @Override
    public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
        return Logs.during(context, () -> {
            List<ReceivedMessage> given = event.getRecords().stream()
                    .map(it -> new ReceivedMessage(
                            it.getMessageId(), it.getReceiptHandle(), it.getBody(), it.getAttributes()))
                    .toList();
            // Lambda hands over at most ten messages of a FIFO queue, so the function fetches and deletes the rest
            // itself.
            List<ReceivedMessage> fetched = queue.fill(
                    given,
                    sender.destinations().batchSize(given),
                    Duration.ofMillis(context.getRemainingTimeInMillis() + SPARE_MILLIS));
            BatchResult outcome = sender.deliver(
                    Stream.concat(given.stream(), fetched.stream()).toList(), wiring.deadline(context, SPARE_MILLIS));
            announce(outcome);
            try {
                queue.delete(outcome.settledOf(fetched));
                queue.hide(outcome.left(), outcome.retryAfter());
            } catch (DeltagateException e) {
                // Their visibility timeout brings them back.
                Logs.failure("settling messages", e);
            }
            return new SQSBatchResponse(given.stream()
                    .filter(outcome.left()::contains)
                    .map(message -> new BatchItemFailure(message.id()))
                    .toList());
        });
    }

    private void announce(BatchResult outcome) {
        outcome.problems().forEach(Logs::warn);
        outcome.delivered().forEach((feed, count) -> wiring.metrics().emit(feed, Map.of(Metric.DELIVERED, count)));
        outcome.refused().forEach((feed, count) -> wiring.metrics().emit(feed, Map.of(Metric.REFUSED, count)));
    }
}
