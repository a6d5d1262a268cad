package dev.deltagate.aws.client;

import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.runtime.SystemScheduler;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.sqs.SqsClient;

/** A process's SDK clients, each built on first use. They share one connection pool and one meter. Thread-safe. */
public final class AwsClients implements AutoCloseable {
    /** How many requests one adapter call keeps in flight. */
    public static final int PARALLEL = 32;

    public static final Duration CALL_TIMEOUT = Duration.ofMillis(Ledger.CALL_MILLIS);

    private final Map<String, String> overrides;
    private final Scheduler scheduler;
    private final UsageMeter meter = new UsageMeter();
    // Not the JDK's client, which starts sooner but cannot always abort a call, and leases rely on the timeout.
    private final Lazy<SdkHttpClient> http = new Lazy<>(
            () -> Apache5HttpClient.builder().maxConnections(16 * PARALLEL).build());
    private final Lazy<DynamoDbClient> dynamo = new Lazy<>(this::newDynamo);
    private final Lazy<SqsClient> sqs = new Lazy<>(() -> build(SqsClient.builder(), "SQS"));
    private final Lazy<S3Client> s3 = new Lazy<>(this::newS3);

    /**
     * Takes settings in place of the process's own.
     *
     * @param overrides any of {@code AWS_REGION}, {@code AWS_ENDPOINT_URL}, {@code AWS_ENDPOINT_URL_<SERVICE>}, and
     *     {@code AWS_ACCESS_KEY_ID} with {@code AWS_SECRET_ACCESS_KEY}. Never {@code System.getenv()}, whose
     *     credentials may be temporary.
     */
    public AwsClients(Map<String, String> overrides, Scheduler scheduler) {
        this.overrides = Map.copyOf(overrides);
        this.scheduler = scheduler;
    }

    /** On the real clock. What is not overridden is found wherever the SDK usually does. */
    public static AwsClients of(Map<String, String> overrides) {
        return new AwsClients(overrides, new SystemScheduler());
    }

    public static boolean isFifo(String queueUrl) {
        return queueUrl.endsWith(".fifo");
    }

    public DynamoDbClient dynamo() {
        return dynamo.get();
    }

    /** Has no call timeout, so that it can long-poll. */
    public SqsClient sqs() {
        return sqs.get();
    }

    public S3Client s3() {
        return s3.get();
    }

    public UsageMeter meter() {
        return meter;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /**
     * Builds a client of any service like the others.
     *
     * @param service as it ends {@code AWS_ENDPOINT_URL_}, such as {@code SFN}
     */
    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(B builder, String service) {
        String endpoint = overrides.getOrDefault("AWS_ENDPOINT_URL_" + service, overrides.get("AWS_ENDPOINT_URL"));
        if (endpoint != null) {
            builder.endpointOverride(URI.create(endpoint));
        }
        String region = overrides.get("AWS_REGION");
        if (region != null) {
            builder.region(Region.of(region));
        }
        String accessKey = overrides.get("AWS_ACCESS_KEY_ID");
        if (accessKey != null) {
            builder.credentialsProvider(StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(accessKey, overrides.get("AWS_SECRET_ACCESS_KEY"))));
        }
        builder.httpClient(http.get())
                .overrideConfiguration(builder.overrideConfiguration().toBuilder()
                        .retryStrategy(retries())
                        .addExecutionInterceptor(meter)
                        .addExecutionInterceptor(new Attempts.Watcher())
                        .build());
        try {
            return builder.build();
        } catch (RuntimeException e) {
            throw AwsErrors.unbuilt(e);
        }
    }

    /**
     * Makes a request that is safe to repeat, waits out throttling, and turns a failure into a message for the user.
     *
     * @param resource what the request is about, such as "table orders"
     */
    public <T> T call(String resource, Supplier<T> request) {
        return new AwsRetry(scheduler, resource).call(request);
    }

    @Override
    public void close() {
        dynamo.close();
        sqs.close();
        s3.close();
        http.close();
    }

    private DynamoDbClient newDynamo() {
        return build(DynamoDbClient.builder().overrideConfiguration(it -> it.apiCallTimeout(CALL_TIMEOUT)), "DYNAMODB");
    }

    /** A custom endpoint, wherever it was set, seldom has a host name for each bucket. */
    private S3Client newS3() {
        S3EndpointProvider usual = S3EndpointProvider.defaultProvider();
        S3EndpointProvider pathStyleIfCustom = params -> usual.resolveEndpoint(
                params.endpoint() == null
                        ? params
                        : params.toBuilder().forcePathStyle(true).build());
        return build(S3Client.builder().endpointProvider(pathStyleIfCustom), "S3");
    }

    /** Short, so that it fits a call's timeout. Patience is {@link AwsRetry}'s job, which can check the lease. */
    private static RetryStrategy retries() {
        var pauses = BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(1));
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(5)
                .circuitBreakerEnabled(false)
                .backoffStrategy(pauses)
                .throttlingBackoffStrategy(pauses)
                .build();
    }
}
