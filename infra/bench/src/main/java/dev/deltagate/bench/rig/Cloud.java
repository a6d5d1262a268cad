package dev.deltagate.bench.rig;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.bench.data.Delta;
import dev.deltagate.bench.rivals.Baseline;
import dev.deltagate.bench.rivals.PagePattern;
import dev.deltagate.bench.rivals.PerRecord;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.FastSqs;
import dev.deltagate.emulators.Proxy;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Empty emulators behind proxies that meter and delay every request. Only one can be open at a time. */
public final class Cloud implements AutoCloseable {
    private static final Duration DELAY = Duration.ofMillis(5);

    private final Emulators emulators = Emulators.get();
    private final FastSqs queues;
    private final SqsClient queueAdmin;
    private final Proxy dynamo = emulators.dynamoProxy();
    private final Proxy s3 = emulators.s3Proxy();
    private final Proxy sqs;
    private final Map<String, String> variables;
    private final AwsClients serial;
    private volatile Delta sent = new Delta();

    public Cloud() throws IOException {
        queues = new FastSqs();
        queueAdmin = Emulators.build(SqsClient.builder(), queues.endpoint());
        sqs = new Proxy("SQS", queues.endpoint()).hook(call -> {
            sent.addMessages(call.text());
            return call.forward();
        });
        variables = new HashMap<>(emulators.environment(dynamo, sqs, s3));
        variables.put("DELTAGATE_INBOX", emulators.newBucket());
        variables.put("DELTAGATE_DATA", emulators.newBucket());
        variables.put("DELTAGATE_SETTLE_SECONDS", "0");
        serial = new AwsClients(variables, Baseline.SERIAL);
        startAfresh();
        delay(DELAY);
    }

    /** Gives what is made from now on a new table and FIFO queue. */
    public void startAfresh() {
        variables.put("DELTAGATE_TABLE", emulators.newTable());
        variables.put(
                "DELTAGATE_QUEUE",
                queueAdmin
                        .createQueue(queue -> queue.queueName(UUID.randomUUID() + ".fifo")
                                .attributes(Map.of(QueueAttributeName.FIFO_QUEUE, "true")))
                        .queueUrl());
    }

    public void delay(Duration perRequest) {
        List.of(dynamo, sqs, s3).forEach(proxy -> proxy.delay(perRequest));
    }

    /** A function's or a command's environment. */
    public Map<String, String> variables() {
        return Map.copyOf(variables);
    }

    public Stack stack() {
        return Stack.fromEnvironment(variables);
    }

    /** How often the last metered work asked DynamoDB for this. */
    public long count(String action) {
        return dynamo.count(action);
    }

    public Baseline pagePattern() {
        return new PagePattern(serial, stack().table(), stack().changeQueue());
    }

    public Baseline perRecord() {
        return new PerRecord(serial, stack().table(), stack().changeQueue());
    }

    /** Meters some work, and fails unless it sent exactly the truth to SQS. */
    public Cost meter(Delta truth, Times.Work work) throws Exception {
        sent = new Delta();
        dynamo.reset();
        sqs.reset();
        var cpu = new CpuClock();
        double seconds = Times.of(work);
        var cost = new Cost(
                dynamo.readUnits(),
                dynamo.writeUnits(),
                (double) dynamo.requests(),
                (double) sqs.requests(),
                seconds,
                cpu.contestant(),
                cpu.emulators());
        sent.check(truth);
        queueAdmin.purgeQueue(purge -> purge.queueUrl(stack().changeQueue()));
        return cost;
    }

    @Override
    public void close() throws Exception {
        serial.close();
        queueAdmin.close();
        List.of(dynamo, sqs, s3).forEach(Proxy::close);
        queues.close();
        emulators.stop();
    }
}
