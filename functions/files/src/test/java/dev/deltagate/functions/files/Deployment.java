package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Execution;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import dev.deltagate.emulators.Proxy;
import dev.deltagate.emulators.Target;
import dev.deltagate.emulators.Workflows;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.queue.Releases;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.ObjectVersion;

/** The three functions and both state machines, on resources of their own in the emulators. Its feed is "stock". */
final class Deployment implements AutoCloseable {
    static final String FEED = "stock";
    static final Duration TIMEOUT = Duration.ofMinutes(15);

    final Emulators emulators = Emulators.get();
    final String inbox = emulators.newBucket();
    final String data = emulators.newBucket();
    final String queue = emulators.newFifoQueue();
    final Proxy sqs = emulators.sqsProxy();
    final Proxy dynamo = emulators.dynamoProxy();
    final Workflows workflows = new Workflows();
    final Clock clock = new Clock();
    final Map<String, String> variables = new HashMap<>(emulators.environment(sqs, dynamo));

    private final PrintStream usualOut = System.out;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final Target target = Target.inOrder();
    private final AwsClients aws;
    private Wiring wiring;
    private long lastUpload;

    Deployment() {
        System.setOut(new PrintStream(log, true, UTF_8));
        variables.putAll(workflows.environment());
        variables.putAll(Map.of(
                "DELTAGATE_TABLE",
                emulators.newTable(),
                "DELTAGATE_INBOX",
                inbox,
                "DELTAGATE_DATA",
                data,
                "DELTAGATE_QUEUE",
                queue,
                "DELTAGATE_STATE_MACHINE",
                Workflows.machineArn("run"),
                "DELTAGATE_FILE_FUNCTION",
                "file",
                "DELTAGATE_SETTLE_SECONDS",
                "0"));
        aws = new AwsClients(variables, clock);
        wiring = new Wiring(aws, variables);
        workflows.function("file", event -> call(new UploadHandler(wiring), event));
        workflows.function("step", this::step);
        workflows.function("task", this::task);
        workflows.machine("run", definition("run"));
        workflows.machine("example", definition("example"));
    }

    static String definition(String name) {
        return Workflows.definition(
                Exports.ROOT.resolve("infra/state-machine/" + name + ".asl.json"),
                Map.of(
                        "StepFunctionArn", Workflows.functionArn("step"),
                        "TaskFunctionArn", Workflows.functionArn("task"),
                        "TargetFunctionArn", Workflows.functionArn("target")));
    }

    void set(String variable, String value) {
        variables.put(variable, value);
        wiring = new Wiring(aws, variables);
    }

    void feed(String yaml) {
        feed(FEED, yaml);
    }

    void feed(String name, String yaml) {
        wiring.feeds().upload(name, yaml);
    }

    /** Stores an object in the inbox, and returns its event, which nobody has yet been told of. */
    synchronized String put(String key, String text) {
        var stored = emulators.s3().putObject(put -> put.bucket(inbox).key(key), RequestBody.fromString(text));
        lastUpload = Math.max(lastUpload + 1, clock.now());
        return Exports.sample("s3-put.json")
                .replace("example-inbox", inbox)
                .replace("1024", Integer.toString(text.getBytes(UTF_8).length))
                .replace("0123456789abcdef0123456789abcdef", stored.eTag().replace("\"", ""))
                .replace("example-version", stored.versionId())
                .replace("0065A1B2C3D4E5F601", Long.toHexString(lastUpload))
                .replace(
                        "2027-01-02T03:30:00.123Z",
                        Instant.ofEpochMilli(lastUpload).toString())
                .replace("stock/night+export.csv", URLEncoder.encode(key, UTF_8).replace("%2F", "/"));
    }

    /** Stores an object, and returns when all that its event sets off has ended. */
    void upload(String key, String text) {
        deliver(put(key, text));
    }

    void deliver(String event) {
        invoke(event);
        workflows.awaitIdle();
    }

    /** One invocation of the file function. Had it failed, its event would be on the way to the dead letters. */
    void invoke(String event) {
        assertThat(tryInvoke(event)).isEqualTo(new Answer(false, ""));
    }

    Answer tryInvoke(String event) {
        return call(new UploadHandler(wiring), event);
    }

    /** The sweep that comes once every pause and lease has run out. */
    void sweepLater() {
        clock.advance(Duration.ofMinutes(6));
        deliver(Exports.sample("sweep.json"));
    }

    Answer task(String input) {
        return call(new TaskHandler(wiring), input);
    }

    Answer step(String input) {
        return call(new StepHandler(wiring), input);
    }

    /** Puts a script in place of the first call of one step. It gets the input, which it may pass to {@link #step}. */
    void onFirst(String step, Function<String, Answer> script) {
        var first = new AtomicBoolean(true);
        workflows.function(
                "step",
                input -> step.equals(Json.readMap(input).get("step")) && first.getAndSet(false)
                        ? script.apply(input)
                        : step(input));
    }

    /** Does something just before the next batch of messages reaches the queue. */
    void onNextSend(Runnable action) {
        var first = new AtomicBoolean(true);
        sqs.hook(call -> {
            if (call.action().equals("SendMessageBatch") && first.getAndSet(false)) {
                action.run();
            }
            return call.forward();
        });
    }

    Execution.Ending execute(String machine, String input) {
        Execution.Ending ending = workflows.start(machine, input).await();
        workflows.awaitIdle();
        return ending;
    }

    void release(Report run, Mode past) {
        assertThat(Releases.of(aws, wiring.stack())
                        .release(run.feed(), run.run(), past)
                        .woken())
                .isTrue();
        workflows.awaitIdle();
    }

    /** What {@code deltagate runs} lists, oldest first. */
    List<Report> runs(String feed) {
        return wiring.engine().runs().recent(feed, 100).stream()
                .sorted(Comparator.comparing(Report::run))
                .toList();
    }

    List<Status> statuses() {
        return runs(FEED).stream().map(Report::status).toList();
    }

    Report lastRun() {
        List<Report> runs = runs(FEED);
        return runs.get(runs.size() - 1);
    }

    /** The messages since the last look. */
    List<String> messages() {
        List<String> messages = emulators.drain(queue);
        target.apply(messages);
        return messages;
    }

    /** The same, each as its op and key. */
    List<String> changes() {
        return messages().stream()
                .map(Json::readMap)
                .map(message -> message.get("op") + " " + ((Map<?, ?>) message.get("key")).get("sku"))
                .toList();
    }

    /** What a consumer of the queue holds by now. */
    Map<String, Object> prices() {
        messages();
        var prices = new TreeMap<String, Object>();
        target.records().forEach((sku, record) -> prices.put(sku, record.get("price")));
        return prices;
    }

    /** The key of every version under a prefix. */
    List<String> keys(String bucket, String prefix) {
        return emulators.s3().listObjectVersions(list -> list.bucket(bucket).prefix(prefix)).versions().stream()
                .map(ObjectVersion::key)
                .toList();
    }

    String read(String uri) {
        return new S3Objects(aws).text(S3Uri.parse(uri)).orElseThrow();
    }

    /** An object beside a run's report. */
    String output(Report run, String name) {
        return read("s3://" + data + "/reports/" + run.feed() + "/" + run.run() + "/" + name);
    }

    String log() {
        return log.toString(UTF_8);
    }

    /** Each value that was emitted. */
    List<Object> metric(String name) {
        return log().lines()
                .filter(line -> line.contains("\"_aws\""))
                .map(Json::readMap)
                .filter(line -> line.containsKey(name))
                .map(line -> line.get(name))
                .toList();
    }

    @Override
    public void close() {
        System.setOut(usualOut);
        workflows.close();
        aws.close();
        sqs.close();
        dynamo.close();
    }

    private static Answer call(RequestStreamHandler handler, String event) {
        return Workflows.call(handler, event, TIMEOUT);
    }
}
