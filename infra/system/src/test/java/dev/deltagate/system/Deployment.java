package dev.deltagate.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.emulators.Call;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Execution;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import dev.deltagate.emulators.Proxy;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Workflows;
import dev.deltagate.functions.api.ApiHandler;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.functions.files.UploadHandler;
import dev.deltagate.system.Template.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;

/**
 * template.yaml on the emulators. Each function runs in this JVM with the template's handler and variables, behind
 * proxies of its own that note the permissions it needs.
 */
final class Deployment implements AutoCloseable {
    static final Emulators EMULATORS = Emulators.get();
    static final String SECRET = "Bearer from-the-parameter";

    final Template template;
    final Stack stack;
    final Workflows workflows = new Workflows();

    private final AwsClients operator = AwsClients.of(EMULATORS.environment());
    private final Map<String, Set<Permission>> needs = new ConcurrentHashMap<>();
    private final Map<String, Object> handlers = new HashMap<>();
    private final List<AutoCloseable> opened = new ArrayList<>(List.of(workflows, operator));
    private final SkippingClock clock = new SkippingClock();
    private volatile boolean breakingReads;
    private long uploads;

    Deployment(Map<String, String> parameters) {
        template = new Template(parameters);
        stack = Stack.fromOutputs(template.outputs());
        template.resources(Template.TABLE).forEach(Deployment::createTable);
        template.resources(Template.BUCKET).forEach(Deployment::createBucket);
        template.resources(Template.QUEUE).forEach(Deployment::createQueue);
        template.resources(Template.FUNCTION).forEach(this::createFunction);
        for (Resource machine : template.resources(Template.MACHINE)) {
            workflows.machine(machine.name(), machine.definition());
        }
    }

    <T> T handler(Class<T> type) {
        return type.cast(handlers.get(type.getName()));
    }

    Set<Permission> needs(Resource function) {
        return needs.get(function.id());
    }

    void feed(String name, String yaml) {
        new S3Feeds(operator, stack.feeds()).upload(name, yaml);
    }

    /** Returns the version. No function hears of it. */
    static String put(String bucket, String key, String text) {
        return EMULATORS
                .s3()
                .putObject(put -> put.bucket(bucket).key(key), RequestBody.fromString(text))
                .versionId();
    }

    /** Puts a file in the inbox, and returns when all that follows from its notification is done. */
    void upload(String key, String text) {
        invoke(UploadHandler.class, Map.of("Records", List.of(drop(key, text))));
    }

    /** Puts a file in the inbox, and returns its notification. */
    Map<String, Object> drop(String key, String text) {
        return drop(stack.inboxBucket(), key, text, ++uploads);
    }

    static Map<String, Object> drop(String bucket, String key, String text, long sequencer) {
        var object = Map.of(
                "key",
                key,
                "size",
                text.length(),
                "versionId",
                put(bucket, key, text),
                "eTag",
                "",
                "sequencer",
                "%018X".formatted(sequencer));
        return Map.of(
                "eventSource",
                "aws:s3",
                "eventName",
                "ObjectCreated:Put",
                "eventTime",
                Instant.now().toString(),
                "s3",
                Map.of("bucket", Map.of("name", bucket), "object", object));
    }

    /** Returns the body of an answer that must be a success. */
    Tree api(String method, String path, Object body) {
        Tree result = request(method, path, body);
        assertThat(result.text("statusCode")).as(result.text("body")).startsWith("20");
        return parse(result.text("body"));
    }

    /** Text goes as CSV, and anything else as JSON. */
    Tree request(String method, String path, Object body) {
        return invoke(
                ApiHandler.class,
                Map.of(
                        "version",
                        "2.0",
                        "rawPath",
                        path,
                        "requestContext",
                        Map.of("http", Map.of("method", method)),
                        "headers",
                        Map.of("content-type", body instanceof String ? "text/csv" : "application/json"),
                        "body",
                        body instanceof String csv ? csv : Json.write(body)));
    }

    /** The report of the feed's latest file. */
    Tree lastRun(String feed) {
        return api("GET", "/feeds/" + feed + "/runs", "").at("runs").items().get(0);
    }

    Tree invoke(Class<? extends RequestStreamHandler> type, Object event) {
        Answer answer = call(type, Json.write(event));
        assertThat(answer.failed()).as(answer.body()).isFalse();
        workflows.awaitIdle();
        return parse(answer.body());
    }

    /** Does not wait for what the invocation starts. */
    Answer call(Class<? extends RequestStreamHandler> type, String event) {
        return code(template.function(type), handler(type)).apply(event);
    }

    /** Moves the functions' clock on. */
    void skip(Duration time) {
        clock.ahead.addAndGet(time.toMillis());
    }

    /** From now on, each function's first download from each folder breaks off, and must be resumed. */
    void breakReads() {
        breakingReads = true;
    }

    /** Returns the output of an execution that must succeed. */
    Tree execute(String machine, Object input) {
        Execution.Ending ending = workflows.start(machine, Json.write(input)).await();
        assertThat(ending.status()).as(ending.toString()).isEqualTo("SUCCEEDED");
        workflows.awaitIdle();
        return parse(ending.output());
    }

    String machine() {
        return template.resources(Template.MACHINE).get(0).name();
    }

    static Tree parse(String json) {
        return new Tree(json.isEmpty() ? null : Json.readMap(json));
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    private void createFunction(Resource function) {
        Set<Permission> needed = ConcurrentHashMap.newKeySet();
        needs.put(function.id(), needed);
        Proxy[] proxies = {
            EMULATORS.dynamoProxy(),
            EMULATORS.sqsProxy(),
            EMULATORS.s3Proxy(),
            new Proxy("LAMBDA", workflows.endpoint()),
            new Proxy("SFN", workflows.endpoint()),
            new Proxy("SSM", workflows.endpoint())
        };
        Set<String> broken = ConcurrentHashMap.newKeySet();
        for (Proxy proxy : proxies) {
            opened.add(proxy.hook(call -> {
                Reply reply = answer(proxy, call);
                needed.addAll(Permission.neededFor(proxy.service(), call, reply));
                boolean download = call.action().equals("GetObject") && reply.status() < 300;
                String folder = call.path().replaceFirst("(/[^/]+/[^/]+).*", "$1");
                return download && breakingReads && broken.add(folder) ? reply.cut(1) : reply;
            }));
        }
        Map<String, String> variables = function.variables();
        variables.put("DELTAGATE_SETTLE_SECONDS", "0");
        var aws = new AwsClients(EMULATORS.environment(proxies), clock);
        opened.add(aws);
        try {
            Object handler = Class.forName(function.handlerClass())
                    .getConstructor(Wiring.class)
                    .newInstance(new Wiring(aws, variables));
            handlers.put(function.handlerClass(), handler);
            if (handler instanceof RequestStreamHandler streaming) {
                workflows.function(function.name(), code(function, streaming));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot start " + function, e);
        }
    }

    /** No emulator has SSM. */
    private static Reply answer(Proxy proxy, Call call) {
        return proxy.service().equals("SSM")
                ? Reply.json(200, Json.write(Map.of("Parameter", Map.of("Value", SECRET))))
                : call.forward();
    }

    private static Function<String, Answer> code(Resource function, RequestStreamHandler handler) {
        var timeout =
                Duration.ofSeconds(Long.parseLong(function.property("Timeout").text()));
        return event -> Workflows.call(handler, event, timeout);
    }

    private static void createTable(Resource table) {
        var attributes = table.property("AttributeDefinitions").items().stream()
                .map(it -> AttributeDefinition.builder()
                        .attributeName(it.text("AttributeName"))
                        .attributeType(it.text("AttributeType"))
                        .build())
                .toList();
        var keys = table.property("KeySchema").items().stream()
                .map(it -> KeySchemaElement.builder()
                        .attributeName(it.text("AttributeName"))
                        .keyType(it.text("KeyType"))
                        .build())
                .toList();
        EMULATORS
                .dynamo()
                .createTable(it -> it.tableName(table.name())
                        .billingMode(table.property("BillingMode").text())
                        .attributeDefinitions(attributes)
                        .keySchema(keys));
        EMULATORS
                .dynamo()
                .waiter()
                .waitUntilTableExists(
                        it -> it.tableName(table.name()),
                        wait -> wait.maxAttempts(500).backoffStrategyV2(attempt -> Duration.ofMillis(20)));
    }

    private static void createBucket(Resource bucket) {
        EMULATORS.s3().createBucket(it -> it.bucket(bucket.name()));
        for (String status : bucket.property("VersioningConfiguration.Status").texts()) {
            EMULATORS
                    .s3()
                    .putBucketVersioning(it ->
                            it.bucket(bucket.name()).versioningConfiguration(versioning -> versioning.status(status)));
        }
    }

    private static void createQueue(Resource queue) {
        Map<String, String> attributes = queue.body().at("Properties").textMembers();
        attributes.keySet().retainAll(Set.of("FifoQueue", "DeduplicationScope", "FifoThroughputLimit"));
        EMULATORS.sqs().createQueue(it -> it.queueName(queue.name()).attributesWithStrings(attributes));
    }

    private static final class SkippingClock extends SystemScheduler {
        final AtomicLong ahead = new AtomicLong();

        @Override
        public long now() {
            return super.now() + ahead.get();
        }
    }
}
