package dev.deltagate.functions.common;

import com.amazonaws.services.lambda.runtime.Context;
import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.aws.sqs.QueueOutputs;
import dev.deltagate.core.Engine;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.spool.Spool;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function's view of its stack. Each part is made on first use, and kept while the function is warm. Thread-safe. */
public final class Wiring {
    private final AwsClients aws;
    private final Map<String, String> variables;
    private final Stack stack;
    private final RunMetrics metrics;
    private final long cacheBytes;
    private @Nullable Ledger ledger;
    private @Nullable Engine engine;
    private @Nullable S3Feeds feeds;
    private @Nullable Outputs outputs;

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
        this.cacheBytes = cacheBytes;
    }

    /** Logs and metrics load on another thread, while the caller builds its SDK clients. */
    public static Wiring fromEnvironment() {
        var loader = new Thread(Wiring::loadTelemetry, "load-telemetry");
        loader.setDaemon(true);
        loader.start();
        return new Wiring(AwsClients.fromEnvironment(), System.getenv());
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

    public synchronized Ledger ledger() {
        if (ledger == null) {
            ledger = new DynamoLedger(aws, stack.table());
        }
        return ledger;
    }

    public synchronized Engine engine() {
        if (engine == null) {
            engine = new Engine(ledger(), aws.scheduler(), cacheBytes);
        }
        return engine;
    }

    public synchronized S3Feeds feeds() {
        if (feeds == null) {
            feeds = new S3Feeds(aws, stack.feeds());
        }
        return feeds;
    }

    public synchronized Outputs outputs() {
        if (outputs == null) {
            outputs = QueueOutputs.of(aws, stack);
        }
        return outputs;
    }

    /** The epoch millisecond that leaves the invocation {@code spareMillis} to finish what it has begun. */
    public long deadline(Context context, long spareMillis) {
        return aws.scheduler().now() + context.getRemainingTimeInMillis() - spareMillis;
    }

    /** For one run, which sends to the feed's queues and is metered from now. */
    public Resources resources(Spool spool, long deadline) {
        Usage mark = aws.meter().mark();
        return Resources.of(outputs(), spool)
                .until(deadline)
                .metered(() -> aws.meter().since(mark));
    }

    /** Logs a run's report and emits its metrics. */
    public void announce(Report report) {
        Logs.report(report);
        metrics.emit(report);
    }
}
