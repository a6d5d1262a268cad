package dev.deltagate.functions.common;

import com.amazonaws.services.lambda.runtime.Context;
import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.Lazy;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.aws.sqs.QueueOutputs;
import dev.deltagate.core.Engine;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.runtime.Worker;
import dev.deltagate.core.sink.Outputs;
import java.io.IOException;
import java.util.Map;

/** A function's view of its stack. Each part is made on first use, and kept while the function is warm. Thread-safe. */
public final class Wiring {
    private final AwsClients aws;
    private final Map<String, String> variables;
    private final Stack stack;
    private final RunMetrics metrics;
    private final Lazy<Ledger> ledger;
    private final Lazy<Engine> engine;
    private final Lazy<S3Feeds> feeds;
    private final Lazy<Outputs> outputs;

    /** Takes the variables that {@link Stack} reads, and {@code DELTAGATE_STACK}, which names the stack in metrics. */
    public Wiring(AwsClients aws, Map<String, String> variables) {
        this(aws, variables, 0);
    }

    /** The engine may keep up to {@code cacheBytes} of the ledger in memory. */
    public Wiring(AwsClients aws, Map<String, String> variables, long cacheBytes) {
        this.aws = aws;
        this.variables = Map.copyOf(variables);
        this.stack = Stack.fromEnvironment(variables);
        this.metrics = new RunMetrics(variables.getOrDefault("DELTAGATE_STACK", "deltagate"));
        this.ledger = new Lazy<>(() -> new DynamoLedger(aws, stack.table()));
        this.engine = new Lazy<>(() -> new Engine(ledger.get(), aws.scheduler(), cacheBytes));
        this.feeds = new Lazy<>(() -> new S3Feeds(aws, stack.feeds()));
        this.outputs = new Lazy<>(() -> QueueOutputs.of(aws, stack));
    }

    /** Logs and metrics load on another thread, while the caller builds its SDK clients. */
    public static Wiring fromEnvironment() {
        new Worker(Wiring::loadTelemetry);
        return new Wiring(AwsClients.of(Map.of()), System.getenv());
    }

    /** Loads logs and metrics now, as a function should before its SnapStart snapshot. */
    public static synchronized void loadTelemetry() {
        Logs.load();
        try {
            RunMetrics.load();
        } catch (IOException e) {
            Logs.failure("loading metrics", e);
        }
    }

    public AwsClients aws() {
        return aws;
    }

    public Map<String, String> variables() {
        return variables;
    }

    public Stack stack() {
        return stack;
    }

    public RunMetrics metrics() {
        return metrics;
    }

    public Ledger ledger() {
        return ledger.get();
    }

    public Engine engine() {
        return engine.get();
    }

    public S3Feeds feeds() {
        return feeds.get();
    }

    public Outputs outputs() {
        return outputs.get();
    }

    /** The epoch millisecond that leaves the invocation {@code spareMillis} to finish what it has begun. */
    public long deadline(Context context, long spareMillis) {
        return aws.scheduler().now() + context.getRemainingTimeInMillis() - spareMillis;
    }

    /** Logs a run's report and emits its metrics. */
    public void announce(Report report) {
        Logs.report(report);
        metrics.emit(report);
    }
}
