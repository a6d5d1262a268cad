package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.functions.files.Exports.KEYED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static dev.deltagate.functions.files.Exports.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import dev.deltagate.emulators.Workflows;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The task function, and the example workflow that calls it. */
class TaskTest {
    private static final String FINAL = "dev.deltagate.aws.files.FinalException";
    private static final String RETRYABLE = "dev.deltagate.aws.files.RetryableException";

    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @Test
    void aPageAndABatchShareOneLedgerAndKeepTheirDigits() {
        stack.feed("prices", KEYED);
        assertThat(verdicts(answer(sample("task-page.json")))).containsExactly("new", "new");
        assertThat(String.join("\n", stack.messages())).contains(":9.50", ":12345678901234567890.10");

        assertThat(verdicts(answer(sample("task-batch.json")))).containsExactly("unchanged", "new");
        assertThat(stack.changes()).containsExactly("new P3");
    }

    @Test
    void aRetriedKeylessBatchIsSentOnceAndAnotherBatchIsNotMistakenForIt() {
        stack.feed("prices", "dedupe: {window: run}\n");
        answer(sample("task-batch.json"));
        answer(sample("task-batch.json"));
        answer(sample("task-batch.json").replace("P1", "P7"));

        assertThat(stack.messages()).hasSize(4);
    }

    @Test
    void anObjectGivesItsReportAndANamedRunIsDoneOnce() {
        stack.feed(SNAPSHOT);
        stack.upload("stock/_staged/export.csv", csv("P1,1"));
        Map<String, Object> answer = answer(object("\"run\": \"nightly\","));

        assertThat(Json.readMap(stack.read((String) answer.get("reportUri"))))
                .containsEntry("views", ((Map<?, ?>) answer.get("report")).get("views"))
                .containsEntry("status", "applied")
                .containsKey("usage");
        assertThat(answer(object("\"run\": \"nightly\","))).isEqualTo(answer);
        assertThat(answer(object(""))).isNotEqualTo(answer(object("")));
        assertThat(stack.changes()).containsExactly("new P1");
    }

    @Test
    void anObjectMustHaveTheRowsThatTheTaskStates() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,1"));

        assertThat(stack.task(object("\"rows\": 2,")).body()).contains(FINAL, "INPUT");
        assertThat(stack.task(object("\"rows\": -1,")).body()).contains("rows must be a whole number");
        assertThat(stack.changes()).isEmpty();
        answer(object("\"rows\": 1,"));
        assertThat(stack.changes()).containsExactly("new P1");
    }

    @Test
    void aDryRunWritesItsChangesToS3() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,1"));
        String report = (String) answer(object("\"mode\": \"dry-run\",")).get("reportUri");

        assertThat(stack.read(report.replace("report.json", "changes.jsonl"))).contains("\"op\":\"new\"");
        assertThat(stack.changes()).isEmpty();
        assertThat(stack.statuses()).isEmpty();
    }

    @Test
    void aResultPastTheStateLimitGoesByReference() {
        stack.feed(KEYED);
        var records = Collections.nCopies(5_000, Map.of("sku", "P1"));
        Map<String, Object> answer = answer(Json.write(Map.of("feed", "stock", "records", records)));

        assertThat(answer).containsOnlyKeys("report", "resultUri");
        String whole = stack.read((String) answer.get("resultUri"));
        assertThat(whole.length()).isGreaterThan(256 << 10);
        assertThat(verdicts(Json.readMap(whole))).hasSize(5_000).containsOnlyOnce("new");
    }

    @Test
    void wrongInputGetsTheFinalErrorAndChangesNothing() {
        stack.feed(SNAPSHOT);
        String other = "\"s3://" + stack.inbox + "/other/a.csv\"";
        Map.of(
                        "{\"feed\":\"none\",\"records\":[]}",
                        "NOT_FOUND: there is no feed none",
                        "{\"feed\":\"stock\",\"records\":[{\"sku\":1}]}",
                        "CONFLICT: feed stock is a snapshot",
                        "{\"feed\":\"stock\",\"records\":[],\"dryRun\":true}",
                        "unknown member \"dryRun\"",
                        "{\"feed\":\"stock\",\"records\":[],\"mode\":\"dry\"}",
                        "mode must be one of",
                        "{\"feed\":\"stock\",\"records\":{}}",
                        "must be an array",
                        "{\"feed\":\"stock\"}",
                        "exactly one of",
                        "{\"feed\":\"stock\",\"uri\":" + other + "}",
                        "is not feed stock's",
                        "[]",
                        "must be a JSON object",
                        object(""),
                        "does not exist")
                .forEach((input, why) -> assertThat(error(input, FINAL)).contains(why));

        assertThat(stack.changes()).isEmpty();
    }

    @Test
    void aPassingFailureGetsTheRetryableErrorAndTheRetryLosesNothing() {
        stack.feed("prices", KEYED);
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P9,1"));
        stack.sqs.failNext("SendMessageBatch", Integer.MAX_VALUE, Fault.ERROR);
        assertThat(error(sample("task-page.json"), RETRYABLE)).startsWith("UNAVAILABLE: ");
        assertThat(error(object(""), RETRYABLE)).startsWith("BUSY: ");

        stack.sqs.heal();
        stack.clock.advance(Duration.ofMinutes(1));
        answer(sample("task-page.json"));
        answer(object(""));
        assertThat(stack.prices()).containsOnlyKeys("P1", "P2", "P9");
        assertThat(stack.statuses()).containsExactly(APPLIED);
    }

    @Test
    void theExampleWorkflowCommitsOnlyWhatItsTargetAccepts() {
        stack.feed("prices", KEYED);
        var offered = new CopyOnWriteArrayList<Object>();
        stack.workflows.function("target", record -> {
            offered.add(Json.readMap(record).get("sku"));
            return record.contains("P2") ? Workflows.error("Refused", "no") : new Answer(false, "{}");
        });

        assertThat(stack.execute("example", sample("task-page.json")).output()).contains("\"new\":2");
        assertThat(stack.execute("example", sample("task-page.json")).output()).contains("\"unchanged\":1");
        assertThat(offered).containsExactly("P1", "P2", "P2");
        assertThat(stack.changes()).isEmpty();
    }

    private String object(String members) {
        return sample("task-object.json").replace("example-inbox", stack.inbox).replace("{", "{" + members);
    }

    private Map<String, Object> answer(String input) {
        Answer answer = stack.task(input);
        assertThat(answer.failed()).as(answer.body()).isFalse();
        return Json.readMap(answer.body());
    }

    private String error(String input, String name) {
        Map<String, Object> error = Json.readMap(stack.task(input).body());
        assertThat(error).containsEntry("errorType", name);
        return (String) error.get("errorMessage");
    }

    @SuppressWarnings("unchecked")
    private static List<String> verdicts(Map<String, Object> answer) {
        return ((List<Map<String, Map<String, Map<String, String>>>>) answer.get("records"))
                .stream()
                        .map(it -> it.get("views").get("default").get("verdict"))
                        .toList();
    }
}
