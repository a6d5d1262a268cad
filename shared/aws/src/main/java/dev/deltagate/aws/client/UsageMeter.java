package dev.deltagate.aws.client;

import dev.deltagate.core.report.Usage;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkResponse;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;

/**
 * Adds up what a process asks of AWS, retries included, at us-east-1's on-demand prices. Units are those that DynamoDB
 * reports, so an answer that is lost goes uncounted. Runs that overlap in one process see each other's usage.
 */
public final class UsageMeter implements ExecutionInterceptor {
    private static final double READ_UNIT = 0.125e-6;
    private static final double WRITE_UNIT = 0.625e-6;
    private static final double STANDARD_REQUEST = 0.40e-6;
    private static final double FIFO_REQUEST = 0.50e-6;
    private static final long SQS_BILLED_BYTES = 64 << 10;
    private static final double S3_READ = 0.4e-6;
    private static final double S3_WRITE_OR_LIST = 5e-6;

    private final AtomicReference<Usage> total = new AtomicReference<>(Usage.NONE);

    UsageMeter() {}

    /** Everything so far. */
    public Usage mark() {
        return Objects.requireNonNull(total.get());
    }

    /** Gives what has been asked since this call. */
    public Supplier<Usage> fromNow() {
        Usage mark = mark();
        return () -> since(mark);
    }

    public Usage since(Usage mark) {
        Usage now = mark();
        return new Usage(
                now.dynamoRequests() - mark.dynamoRequests(),
                now.readUnits() - mark.readUnits(),
                now.writeUnits() - mark.writeUnits(),
                now.sqsRequests() - mark.sqsRequests(),
                now.s3Requests() - mark.s3Requests(),
                Math.rint((now.usd() - mark.usd()) * 1e9) / 1e9);
    }

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        add(
                switch (service(attributes)) {
                    case "DynamoDb" -> new Usage(1, 0, 0, 0, 0, 0);
                    case "Sqs" -> new Usage(0, 0, 0, 1, 0, sqsPrice(context));
                    case "S3" -> new Usage(0, 0, 0, 0, 1, s3Price(operation(attributes)));
                    default -> Usage.NONE;
                });
    }

    @Override
    public void afterExecution(Context.AfterExecution context, ExecutionAttributes attributes) {
        if (service(attributes).equals("DynamoDb")) {
            double units = units(context.response());
            boolean read = operation(attributes).contains("Get")
                    || operation(attributes).equals("Query");
            add(read ? new Usage(0, units, 0, 0, 0, units * READ_UNIT) : written(units));
        }
    }

    /** A write whose condition fails is billed at least one unit, and reports none. */
    @Override
    public void onExecutionFailure(Context.FailedExecution context, ExecutionAttributes attributes) {
        if (context.exception() instanceof AwsServiceException answer
                && AwsErrors.code(answer).equals("ConditionalCheckFailedException")) {
            add(written(1));
        }
    }

    private void add(Usage more) {
        total.accumulateAndGet(more, Usage::plus);
    }

    private static Usage written(double units) {
        return new Usage(0, 0, units, 0, 0, units * WRITE_UNIT);
    }

    private static double units(SdkResponse response) {
        Object consumed =
                response.getValueForField("ConsumedCapacity", Object.class).orElse(List.of());
        List<?> tables = consumed instanceof List<?> several ? several : List.of(consumed);
        return tables.stream()
                .mapToDouble(table -> Objects.requireNonNullElse(((ConsumedCapacity) table).capacityUnits(), 0.0))
                .sum();
    }

    private static double sqsPrice(Context.BeforeTransmission context) {
        long bytes = context.httpRequest()
                .firstMatchingHeader("Content-Length")
                .map(Long::parseLong)
                .orElse(0L);
        boolean fifo = context.request()
                .getValueForField("QueueUrl", String.class)
                .filter(AwsClients::isFifo)
                .isPresent();
        long billed = 1 + (bytes - 1) / SQS_BILLED_BYTES;
        return billed * (fifo ? FIFO_REQUEST : STANDARD_REQUEST);
    }

    private static double s3Price(String operation) {
        if (operation.startsWith("Delete")) {
            return 0;
        }
        return operation.startsWith("Get") || operation.startsWith("Head") ? S3_READ : S3_WRITE_OR_LIST;
    }

    private static String service(ExecutionAttributes attributes) {
        return attributes.getAttribute(SdkExecutionAttribute.SERVICE_NAME);
    }

    private static String operation(ExecutionAttributes attributes) {
        return attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME);
    }
}
