package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static dev.deltagate.functions.files.Exports.rows;
import static dev.deltagate.functions.files.Exports.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.LambdaRuntime;
import dev.deltagate.emulators.Reply;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The packaged jar, under Lambda's runtime interface client. */
class PackagedIT {
    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @Test
    void aFixedWidthExportGivesEveryRecordThenNoneThenTheEditedOne() {
        stack.feed(sample("exports/stock-txt.yaml"));
        String export = sample("exports/stock.txt");
        try (var function = start(UploadHandler.class)) {
            assertThat(function.invoke(stack.put("stock/night 1.txt", export)).failed())
                    .isFalse();
            assertThat(stack.changes()).hasSize(6).allMatch(change -> change.startsWith("new G-100"));

            function.invoke(stack.put("stock/night 2.txt", export));
            assertThat(stack.changes()).isEmpty();

            function.invoke(stack.put("stock/night 3.txt", export.replace(" 9.95", "10.95")));
            assertThat(stack.changes()).containsExactly("changed G-1002");

            assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED, APPLIED);
            assertThat(function.log()).contains("run applied", "\"Changed\":1").doesNotContain("Brass tap");
        }
    }

    @Test
    void aTimeoutMidApplyLeavesNoTemporaryFileAndLosesNothing() {
        stack.feed(SNAPSHOT);
        // Too much for the spool's memory.
        String bulk = "x".repeat(200_000);
        var sent = new CompletableFuture<Reply>();
        stack.sqs.hook(call -> {
            if (!call.action().equals("SendMessageBatch")) {
                return call.forward();
            }
            synchronized (sent) {
                if (!sent.isDone()) {
                    sent.complete(call.forward());
                }
            }
            return call.error(400, "ThrottlingException");
        });
        try (var function = start(UploadHandler.class)) {
            String event = stack.put("stock/1.csv", csv(rows(0, 90, bulk)));
            CompletableFuture.anyOf(sent, CompletableFuture.supplyAsync(() -> function.invoke(event)))
                    .join();
            assertThat(sent).isDone();
            assertThat(function.tmp()).isEmptyDirectory();
        }
        stack.sqs.heal();
        assertThat(stack.prices()).isNotEmpty().hasSizeLessThan(90);

        stack.upload("stock/2.csv", csv(rows(0, 89, "2")));
        stack.sweepLater();
        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED);
        assertThat(stack.prices().values()).hasSize(89).containsOnly("2");
        assertThat(stack.keys(stack.data, "spool/")).isEmpty();
    }

    @Test
    void theStepAndTaskFunctionsRunAndNameTheirErrors() {
        stack.feed(SNAPSHOT);
        stack.put("stock/_staged/export.csv", csv("P1,1"));
        try (var step = start(StepHandler.class);
                var task = start(TaskHandler.class)) {
            stack.workflows.function("step", step::invoke);
            String request = sample("task-object.json").replace("example-inbox", stack.inbox);

            assertThat(stack.execute("run", request).output()).contains("\"new\":1");
            assertThat(task.invoke(request).body()).contains("\"unchanged\":1");
            assertThat(Json.readMap(task.invoke(sample("task-page.json")).body()))
                    .containsEntry("errorType", "dev.deltagate.aws.files.FinalException");
        }
    }

    private LambdaRuntime start(Class<?> handler) {
        return new LambdaRuntime(Path.of(System.getProperty("deltagate.jar")), handler.getName(), stack.variables);
    }
}
