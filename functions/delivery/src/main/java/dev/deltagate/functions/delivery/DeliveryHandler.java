package dev.deltagate.functions.delivery;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse.BatchItemFailure;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.delivery.sqs.BatchResult;
import dev.deltagate.delivery.sqs.BatchSender;
import dev.deltagate.delivery.sqs.ReceivedMessage;
import dev.deltagate.delivery.sqs.SqsConsumer;
import dev.deltagate.delivery.sqs.SsmParameters;
import dev.deltagate.delivery.target.Credential;
import dev.deltagate.delivery.target.HttpTarget;
import dev.deltagate.delivery.target.Rate;
import dev.deltagate.delivery.target.RateLimiter;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Metric;
import dev.deltagate.functions.common.Wiring;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** POSTs the change queue's messages to the target, and tells Lambda which must stay in the queue. */
public final class DeliveryHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
    /** For the last request's answer, and the calls to AWS that follow it. */
    private static final long SPARE_MILLIS = HttpTarget.TIMEOUT.toMillis() + 15_000;

    private final Wiring wiring;
    private final SqsConsumer queue;
    private final BatchSender sender;

    public DeliveryHandler() {
        this(Wiring.fromEnvironment());
    }

    public DeliveryHandler(Wiring wiring) {
        AwsClients aws = wiring.aws();
        Map<String, String> variables = wiring.variables();
        Optional<Credential> credential = Credential.find(
                variables.getOrDefault("DELTAGATE_DELIVERY_HEADER", Credential.USUAL_HEADER),
                variables.getOrDefault("DELTAGATE_DELIVERY_PARAMETER", ""),
                variables,
                new SsmParameters(aws)::read);
        var target = new HttpTarget(variables.getOrDefault("DELTAGATE_DELIVERY_URL", ""), credential, aws.scheduler());
        Rate rate = Rate.parse(variables.getOrDefault("DELTAGATE_DELIVERY_RATE", ""));
        var limiter = RateLimiter.shared(rate, aws.scheduler(), wiring.ledger().documents(), target);
        var deadLetters = new SqsConsumer(aws, wiring.stack().deadLetterQueue());
        this.wiring = wiring;
        this.queue = new SqsConsumer(aws, wiring.stack().changeQueue());
        this.sender = new BatchSender(aws, target, limiter, Optional.of(deadLetters));
    }

    @Override
    public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
        return Logs.during(context, () -> {
            List<ReceivedMessage> letters = event.getRecords().stream()
                    .map(it -> new ReceivedMessage(
                            it.getMessageId(), it.getReceiptHandle(), it.getBody(), it.getAttributes()))
                    .toList();
            BatchResult outcome = sender.deliver(letters, wiring.deadline(context, SPARE_MILLIS));
            announce(outcome);
            try {
                queue.hide(outcome.left(), outcome.retryAfter());
            } catch (DeltagateException e) {
                // The queue's own visibility timeout brings them back.
                Logs.failure("timing a retry", e);
            }
            return new SQSBatchResponse(outcome.left().stream()
                    .map(letter -> new BatchItemFailure(letter.id()))
                    .toList());
        });
    }

    private void announce(BatchResult outcome) {
        outcome.problems().forEach(Logs::warn);
        outcome.delivered().forEach((feed, count) -> wiring.metrics().emit(feed, Map.of(Metric.DELIVERED, count)));
        outcome.refused().forEach((feed, count) -> wiring.metrics().emit(feed, Map.of(Metric.REFUSED, count)));
    }
}
