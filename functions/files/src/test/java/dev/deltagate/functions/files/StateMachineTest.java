package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.core.report.Status.FAILED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static dev.deltagate.functions.files.Exports.rows;
import static dev.deltagate.functions.files.Exports.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.emulators.Execution.Ending;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import dev.deltagate.emulators.Node;
import dev.deltagate.emulators.Workflows;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real definition, run by a third-party interpreter against the real handlers. */
class StateMachineTest {
    private static final String MANIFEST = "{\"parts\": [\"_parts/a.csv\", \"_parts/b.csv\", \"_parts/c.csv\"]}";

    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "example"})
    void theValidatorFindsNoError(String name) throws IOException, InterruptedException {
        String validator = Node.modules()
                .resolve("asl-validator/dist/bin/asl-validator.js")
                .toString();
        Process process = new ProcessBuilder(
                        Node.executable(), validator, "--json-definition", Deployment.definition(name))
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("is valid");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aSnapshotInPartsGivesWhatASingleRunGivesAlsoWhenEachStepFailsOnce() {
        String yaml = SNAPSHOT + "required: [price]\n";
        stack.feed("whole", yaml);
        stack.feed(yaml);
        List<String> first = night("whole", "1", 40);
        List<String> second = night("whole", "2", 37);
        assertThat(stack.workflows.executions()).isEmpty();
        assertThat(first).hasSize(40);
        assertThat(second).hasSize(15);

        assertThat(night("stock", "1", 40)).isEqualTo(first);
        // The work is done and its answer lost, so each retry finds its own traces.
        Set<Object> failed = ConcurrentHashMap.newKeySet();
        stack.workflows.function("step", input -> {
            Answer answer = stack.step(input);
            return failed.add(Json.readMap(input).get("step")) ? Workflows.error("Sandbox.Timedout", "") : answer;
        });
        assertThat(night("stock", "2", 37)).isEqualTo(second);

        assertThat(stack.workflows.executions())
                .extracting(it -> it.await().status())
                .containsExactly("SUCCEEDED", "SUCCEEDED");
        assertThat(failed).containsOnly("begin", "open", "split", "plan", "check", "apply", "finish");
        assertThat(stack.runs("stock"))
                .usingRecursiveFieldByFieldElementComparatorOnFields("status", "read", "views")
                .isEqualTo(stack.runs("whole"));
        Report run = stack.lastRun();
        assertThat(stack.output(run, "duplicates.jsonl")).hasLineCount(1);
        assertThat(stack.output(run, "rejects.jsonl")).hasLineCount(1);
        assertThat(run.usage().usd()).isPositive();
        assertThat(stack.keys(stack.data, "spool/")).isEmpty();
    }

    @Test
    void aLargeFileIsHandedOverAndIfHeldSendsNothing() {
        stack.feed(SNAPSHOT);
        stack.upload("stock/1.csv", csv(rows(0, 20, "1")));
        assertThat(stack.changes()).hasSize(20);
        stack.set("DELTAGATE_LARGE_BYTES", "10");
        // The run keeps to its version, whatever is written over it.
        stack.onFirst("split", input -> {
            stack.put("stock/2.csv", csv(rows(0, 20, "3")));
            return stack.step(input);
        });
        stack.upload("stock/2.csv", csv(rows(0, 5, "2")));

        assertThat(stack.workflows.executions())
                .singleElement()
                .satisfies(it -> assertThat(it.await().output()).contains("\"status\":\"held\""));
        assertThat(stack.metric("Held")).containsExactly(1.0);
        assertThat(stack.changes()).isEmpty();
        assertThat(stack.keys(stack.data, "spool/")).isEmpty();
    }

    @Test
    void aRunNearItsDeadlineCarriesOnAndANewerFileWaitsForIt() {
        stack.feed("views: {first: {key: [sku]}, default: {key: [sku]}}\n");
        stack.onNextSend(() -> {
            stack.invoke(stack.put("stock/2.csv", csv("P1,2")));
            stack.clock.advance(Deployment.TIMEOUT.minusMinutes(1));
        });
        stack.upload("stock/1.csv", csv("P1,1", "P2,1"));

        assertThat(stack.workflows.executions()).hasSize(1);
        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED);
        assertThat(stack.metric("Failed")).isEmpty();
        assertThat(stack.changes()).hasSize(6);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2", "P2", "1"));
    }

    @Test
    void anApplyTaskNearItsDeadlineGoesAnotherRound() {
        stack.feed("views: {first: {key: [sku]}, default: {key: [sku]}}\n");
        stack.put("stock/_staged/export.csv", csv("P1,1"));
        stack.onNextSend(() -> stack.clock.advance(Deployment.TIMEOUT.minusMinutes(1)));

        assertThat(stack.execute("run", request()).status()).isEqualTo("SUCCEEDED");
        assertThat(stack.workflows.invocations())
                .anyMatch(it -> it.answer().body().contains("\"done\":false"));
        assertThat(stack.changes()).containsExactly("new P1", "new P1");
        assertThat(stack.lastRun().total(Verdict.NEW)).isEqualTo(2);
    }

    @Test
    void aShardTaskThatFailsWhileSendingIsRetriedAndCountedOnce() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,1"));
        stack.onFirst("apply", input -> {
            stack.sqs.failNext("SendMessageBatch", Integer.MAX_VALUE, Fault.ERROR);
            Answer answer = stack.step(input);
            stack.sqs.heal();
            stack.clock.advance(Duration.ofMinutes(1));
            return answer;
        });

        assertThat(stack.execute("run", request()).output()).contains("\"new\":1", "\"changed\":0");
        assertThat(stack.workflows.invocations())
                .anyMatch(it -> it.answer().body().contains("RetryableException"));
        assertThat(stack.changes()).containsExactly("new P1");
    }

    @Test
    void anInvalidFileFailsItsExecutionWithTheFinalErrorAndBlocksNothing() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,\"open"));
        Ending ending = stack.execute("run", request());
        stack.upload("stock/2.csv", csv("P2,1"));

        assertThat(ending.error()).isEqualTo("dev.deltagate.aws.files.FinalException");
        assertThat(ending.cause()).contains("INPUT: ", "/reports/_errors/");
        assertThat(stack.runs("stock").get(0).reason()).contains("export.csv");
        assertThat(stack.statuses()).containsExactly(FAILED, APPLIED);
        assertThat(stack.changes()).containsExactly("new P2");
        assertThat(stack.keys(stack.data, "spool/")).isEmpty();
    }

    @Test
    void aFileThatCrashesEveryAttemptIsGivenUpAndTheNextOneGoes() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_parts/a.csv", csv("P1,1"));
        stack.workflows.function(
                "step",
                input -> input.contains("\"open\"")
                        ? Workflows.error("Runtime.OutOfMemory", "secret")
                        : stack.step(input));
        stack.upload("stock/manifest.json", "{\"parts\": [\"_parts/a.csv\"]}");
        stack.upload("stock/2.csv", csv("P2,1"));
        IntStream.range(0, 5).forEach(again -> stack.sweepLater());

        assertThat(stack.workflows.executions()).hasSize(5);
        assertThat(stack.statuses()).containsExactly(FAILED, APPLIED);
        assertThat(stack.runs("stock").get(0).reason()).contains("Runtime.OutOfMemory", "Given up");
        assertThat(stack.log()).doesNotContain("secret");
    }

    @Test
    void aStoppedExecutionEndsItsRunAndFreesTheFeed() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,1"));
        stack.onFirst("split", input -> {
            stack.workflows.executions().get(0).abort();
            return stack.step(input);
        });
        assertThat(stack.execute("run", request()).status()).isEqualTo("ABORTED");
        stack.upload("stock/2.csv", csv("P2,1"));
        stack.sweepLater();

        assertThat(stack.statuses()).containsExactly(FAILED, APPLIED);
        assertThat(stack.changes()).containsExactly("new P2");
        assertThat(stack.keys(stack.data, "spool/")).isEmpty();
    }

    @Test
    void anExecutionWaitsForTheFeedsTurnAndCannotUndoANewerFile() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,1"));
        var begun = new CompletableFuture<String>();
        var waited = new CompletableFuture<Answer>();
        stack.onFirst("begin", input -> {
            begun.complete(input);
            return waited.join();
        });
        stack.workflows.start("run", request());
        String begin = begun.orTimeout(5, TimeUnit.MINUTES).join();
        stack.onNextSend(() -> waited.complete(stack.step(begin)));
        stack.upload("stock/2.csv", csv("P1,2"));

        assertThat(waited.join().body()).contains("\"wait\"");
        assertThat(stack.workflows.executions().get(0).await().output()).contains("\"status\":\"superseded\"");
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));
    }

    private String request() {
        return sample("task-object.json").replace("example-inbox", stack.inbox);
    }

    /** Returns the sorted changes. The feed "whole" is run with no state machine. */
    private List<String> night(String feed, String price, int products) {
        stack.set("DELTAGATE_STATE_MACHINE", feed.equals("whole") ? "" : Workflows.machineArn("run"));
        String folder = feed + "/" + price + "/";
        stack.upload(folder + "_parts/a.csv", csv(rows(0, 10, price), "R1,"));
        stack.upload(folder + "_parts/b.csv", csv(rows(10, 25, "1"), "P30,overruled"));
        stack.upload(folder + "_parts/c.csv", csv(rows(25, products - 1, "1"), "X" + products + ",1"));
        stack.upload(folder + "manifest.json", MANIFEST);
        return stack.messages().stream()
                .map(Json::readMap)
                .map(it -> it.get("op") + " " + it.get("key") + it.get("fingerprint") + it.get("record"))
                .sorted()
                .toList();
    }
}
