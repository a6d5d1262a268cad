package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Execution;
import dev.deltagate.emulators.LambdaContext;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Webhook;
import dev.deltagate.emulators.Workflows;
import dev.deltagate.functions.delivery.DeliveryHandler;
import dev.deltagate.functions.files.StepHandler;
import dev.deltagate.functions.files.TaskHandler;
import dev.deltagate.functions.files.UploadHandler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/** Takes each function of a deployment down its main paths, and checks that each led where it should. */
record Workload(Deployment deployment) {
    private static final String SNAPSHOT = "key: [id]\nsnapshot: true\n";
    private static final String OVERSIZED = "x".repeat(1_100_000);
    /** With a duplicate, a reject, and a record that no queue takes. */
    private static final String FILE = "id,v\n1,a\n1,a\n,b\n2," + OVERSIZED + "\n";

    private static final String MANIFEST = "{\"parts\":[\"_parts/a.csv\"]}";

    static Reply target(Webhook.Request request) {
        return Webhook.status(
                request.body().contains("refused") ? 422 : request.body().contains("failing") ? 500 : 200);
    }

    void pages(String ownQueue) {
        String named = deployment.template.stack + "-feed-rejects";
        String rejects = EMULATORS.sqs().createQueue(it -> it.queueName(named)).queueUrl();
        deployment.feed("pages", "key: [id]\nduplicates-queue: " + ownQueue + "\nrejects-queue: " + rejects);

        post("records", FILE);
        String token = post("check", "id,v\n1,b\n").at("records").items().get(0).text("views.default.token");
        assertThat(post("commit", Map.of("tokens", List.of(token))).text("committed"))
                .isEqualTo("1");
        post("explain", Map.of("key", "1"));
        post("resend", Map.of("keys", List.of("1")));
        post("resend", Map.of("all", true));
        post("release", Map.of());
        assertThat(deployment.request("GET", "/feeds/unknown/runs", "").text("statusCode"))
                .isEqualTo("404");

        assertThat(List.of(EMULATORS.drain(ownQueue), EMULATORS.drain(rejects))).allMatch(sent -> sent.size() == 1);
        assertSentWithOnePointer(2);
    }

    void aFileAndAHeldOneThatIsReleased() {
        deployment.feed("files", SNAPSHOT);
        deployment.upload("files/day1.csv", FILE);
        assertSentWithOnePointer(2);

        deployment.upload("files/day2.csv", "id,v\n");
        Tree held = deployment.lastRun("files");
        assertThat(held.text("status")).isEqualTo("held");
        deployment.api("POST", "/feeds/files/release", Map.of("run", held.text("run")));
        assertThat(deployment
                        .api("GET", "/feeds/files/runs/" + held.text("run"), "")
                        .text("status"))
                .isEqualTo("applied");
        assertThat(sent()).hasSize(2);
    }

    void strayFiles() {
        deployment.upload("nowhere.csv", "id\n1\n");
        deployment.upload("early/day1.csv", "id\n1\n");
        assertThat(sent()).isEmpty();

        deployment.feed("early", SNAPSHOT);
        sweepLater();
        assertThat(sent()).hasSize(1);
    }

    void aHandOverWithAFileBehindIt() {
        deployment.feed("parts", SNAPSHOT);
        Deployment.put(deployment.stack.inboxBucket(), "parts/_parts/a.csv", FILE);
        var both = List.of(
                deployment.drop("parts/manifest.json", MANIFEST), deployment.drop("parts/next.csv", FILE + "3,c\n"));

        deployment.invoke(UploadHandler.class, Map.of("Records", both));

        assertThat(deployment.workflows.executions())
                .extracting(Execution::status)
                .containsExactly("SUCCEEDED");
        assertSentWithOnePointer(3);
    }

    void aStoppedExecution() {
        Workflows workflows = deployment.workflows;
        String steps = deployment.template.function(StepHandler.class).name();
        workflows.function(steps, event -> {
            Answer answer = deployment.call(StepHandler.class, event);
            workflows.executions().forEach(Execution::abort);
            return answer;
        });
        deployment.upload("parts/again.manifest.json", MANIFEST);
        workflows.function(steps, event -> deployment.call(StepHandler.class, event));

        sweepLater();

        assertThat(deployment.api("GET", "/feeds/parts/runs", "").text()).contains("its execution was stopped");
    }

    void tasks(String ownBucket) {
        deployment.feed("tasks", "key: [id]");
        task(Map.of("feed", "tasks", "records", List.of(Map.of("id", 1, "v", OVERSIZED))));
        assertSentWithOnePointer(1);
        var many = IntStream.range(0, 3000)
                .mapToObj(id -> Map.of("id", "k".repeat(40) + id % 1500))
                .toList();
        assertThat(task(Map.of("feed", "tasks", "records", many, "mode", "check"))
                        .text("resultUri"))
                .isNotEmpty();

        for (String bucket : List.of(deployment.stack.inboxBucket(), ownBucket)) {
            String folder = "s3://" + bucket + "/tasks/_staged/";
            String missing = Json.write(Map.of("feed", "tasks", "uri", folder + "missing.csv"));
            assertThat(deployment.call(TaskHandler.class, missing).body()).contains("FinalException");
        }
        Deployment.put(ownBucket, "_parts/a.csv", "id\n7\n");
        Deployment.put(ownBucket, "manifest.json", MANIFEST);
        for (String key : List.of("_parts/a.csv", "manifest.json")) {
            Tree answer = task(Map.of("feed", "tasks", "uri", "s3://" + ownBucket + "/" + key));
            assertThat(answer.text("report.status")).isEqualTo("applied");
        }
        assertThat(sent()).hasSize(1);
    }

    void delivery(Webhook target) {
        deployment.feed("out", "key: [id]");
        deployment.api("POST", "/feeds/out/records", "id,v\n1,refused\n2,failing\n3," + OVERSIZED + "\n");
        String lost = Json.write(List.of(
                "software.amazon.payloadoffloading.PayloadS3Pointer",
                Map.of("s3BucketName", deployment.stack.dataBucket(), "s3Key", "payloads/expired.json")));
        String queue = deployment.stack.changeQueue();
        EMULATORS
                .sqs()
                .sendMessage(it -> it.queueUrl(queue)
                        .messageBody(lost)
                        .messageGroupId("lost")
                        .messageDeduplicationId("lost"));

        assertThat(deliver().getBatchItemFailures()).hasSize(1);
        assertThat(target.accepted()).singleElement().asString().contains(OVERSIZED);
        assertThat(target.requests())
                .allMatch(it -> Deployment.SECRET.equals(it.headers().get("Authorization")));
        assertThat(EMULATORS.drain(deployment.stack.deadLetterQueue())).hasSize(2);
    }

    void deliveryToAFeedsOwnTarget() {
        var mended = new AtomicBoolean();
        try (var own = new Webhook(request -> mended.get() ? Webhook.status(200) : target(request))) {
            deployment.feed(
                    "own",
                    "{key: [id], target: {url: '" + own.url() + "', auth: {header: X-Key, secret: SHOP},"
                            + " rate: 50, upsert: {method: POST, batch: 25, item: record.v, results: all-or-nothing}}}");
            String page = IntStream.range(1, 25)
                    .mapToObj(id -> id + ",a\n")
                    .collect(Collectors.joining("", "id,v\n", "0,refused\n"));

            deployment.api("POST", "/feeds/own/records", page);
            assertThat(deliver().getBatchItemFailures()).isEmpty();
            assertThat(own.requests().get(0).body().split(",")).hasSize(25);
            assertThat(own.requests().get(0).headers()).containsEntry("X-Key", Deployment.SECRET);
            assertThat(EMULATORS.drain(deployment.stack.deadLetterQueue())).hasSize(1);

            mended.set(true);
            deployment.api("POST", "/feeds/own/records", page);
            deliver();
            assertThat(own.accepted()).last().isEqualTo("[\"refused\"]");
        }
    }

    /** Invokes the delivery function, and deletes what it has dealt with, as Lambda would. */
    SQSBatchResponse deliver() {
        String queue = deployment.stack.changeQueue();
        var event = new SQSEvent();
        event.setRecords(receive(queue));
        SQSBatchResponse response = deployment
                .handler(DeliveryHandler.class)
                .handleRequest(event, new LambdaContext(Duration.ofMinutes(5)));
        for (SQSEvent.SQSMessage record : event.getRecords()) {
            if (!response.getBatchItemFailures()
                    .contains(new SQSBatchResponse.BatchItemFailure(record.getMessageId()))) {
                EMULATORS.sqs().deleteMessage(it -> it.queueUrl(queue).receiptHandle(record.getReceiptHandle()));
            }
        }
        return response;
    }

    private Tree post(String route, Object body) {
        return deployment.api("POST", "/feeds/pages/" + route, body);
    }

    /** Retries as a workflow would. */
    private Tree task(Object input) {
        Answer answer = deployment.call(TaskHandler.class, Json.write(input));
        deployment.workflows.awaitIdle();
        if (answer.body().contains("RetryableException")) {
            return deployment.invoke(TaskHandler.class, input);
        }
        assertThat(answer.failed()).as(answer.body()).isFalse();
        return Deployment.parse(answer.body());
    }

    private void sweepLater() {
        deployment.skip(Duration.ofMinutes(10));
        deployment.invoke(UploadHandler.class, Json.readMap(Template.read("events/sweep.json")));
    }

    private List<String> sent() {
        return EMULATORS.drain(deployment.stack.changeQueue());
    }

    private void assertSentWithOnePointer(int messages) {
        assertThat(sent())
                .hasSize(messages)
                .filteredOn(body -> body.contains("PayloadS3Pointer"))
                .hasSize(1);
    }

    /** A batch, as Lambda would hand it to the delivery function. */
    static List<SQSEvent.SQSMessage> receive(String queue) {
        return EMULATORS
                .sqs()
                .receiveMessage(it -> it.queueUrl(queue)
                        .maxNumberOfMessages(10)
                        .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
                .messages()
                .stream()
                .map(Workload::record)
                .toList();
    }

    private static SQSEvent.SQSMessage record(Message message) {
        var record = new SQSEvent.SQSMessage();
        record.setMessageId(message.messageId());
        record.setReceiptHandle(message.receiptHandle());
        record.setBody(message.body());
        record.setAttributes(message.attributesAsStrings());
        return record;
    }
}
