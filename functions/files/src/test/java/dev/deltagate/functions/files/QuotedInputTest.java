package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.core.report.Status.FAILED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is quoted from the input reaches reports, cut to size, and neither logs nor executions' histories. */
class QuotedInputTest {
    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ada,secret\nBo,x\n", "secret,secret\nBo,x\n"})
    void aFirstRowTakenForTheHeaderIsOnlyInTheReport(String file) {
        stack.feed(SNAPSHOT);
        stack.upload("stock/1.csv", file);
        stack.set("DELTAGATE_LARGE_BYTES", "10");
        stack.upload("stock/2.csv", file);

        assertThat(stack.statuses()).containsExactly(FAILED, FAILED);
        assertThat(stack.runs("stock")).allSatisfy(run -> {
            assertThat(run.reason()).contains("secret");
            assertThat(stack.output(run, "report.json")).contains("secret");
            assertThat(stack.log()).contains(run.run() + "/report.json");
        });
        assertThat(stack.log()).contains("failed with INPUT").doesNotContain("secret");
        assertThat(history()).contains("INPUT: ").doesNotContain("secret");
    }

    @Test
    void holdsAndChangedFieldsAreOnlyInTheReport() {
        stack.feed(SNAPSHOT + "track-fields: true\n");
        stack.set("DELTAGATE_LARGE_BYTES", "10");
        stack.upload("stock/1.csv", "sku,secret\nP1,1\n");
        stack.upload("stock/2.csv", "sku,secret\nP1,2\n");
        assertThat(stack.lastRun().toJson()).contains("secret");
        stack.upload("stock/3.csv", csv("P1,2"));

        assertThat(stack.lastRun().reason()).contains("secret");
        assertThat(stack.log() + history()).contains("run held").doesNotContain("secret");
    }

    @Test
    void aFailedTaskSaysWhereItsReasonIs() {
        stack.feed("key: [sku]\n");
        stack.put("stock/_staged/a.csv", "Ada,secret\nBo,x\n");
        String object = "\"uri\":\"s3://" + stack.inbox + "/stock/_staged/a.csv\"";

        for (String member : List.of(object, "\"records\":[{\"secret\":1,\"secret\":2}]")) {
            String error = (String) Json.readMap(
                            stack.task("{\"feed\":\"stock\"," + member + "}").body())
                    .get("errorMessage");

            assertThat(error).startsWith("INPUT: ").doesNotContain("secret");
            assertThat(stack.read(error.substring(error.indexOf("s3://")))).contains("secret");
        }
        assertThat(stack.log()).doesNotContain("secret");
    }

    @Test
    void aSetUpErrorIsReadableInTheLog() {
        stack.upload("stock/a.csv", csv("P1,1"));

        assertThat(stack.log()).contains("SETUP: there is no feed stock");
    }

    @Test
    void aHugeReasonIsCutAndBlocksNothing() {
        stack.feed(SNAPSHOT);
        String header =
                IntStream.range(0, 11_000).mapToObj(n -> "c".repeat(40) + n).collect(joining(","));
        stack.upload("stock/1.csv", header + "\n");
        stack.set("DELTAGATE_LARGE_BYTES", "1000");
        stack.upload("stock/2.csv", header + "\n");
        stack.upload("stock/3.csv", csv("P1,1"));

        assertThat(stack.statuses()).containsExactly(FAILED, FAILED, APPLIED);
        assertThat(stack.runs("stock").subList(0, 2))
                .allSatisfy(run ->
                        assertThat(run.reason()).hasSize(2_000).contains("sku").endsWith("..."));
    }

    @Test
    void hugeNamesOfChangedFieldsBlockNothing() {
        String header =
                IntStream.range(0, 100).mapToObj(n -> "c".repeat(1_100) + n).collect(joining(",", "sku,", "\n"));
        stack.feed(Stream.of("a", "b", "c", "d")
                .map(view -> view + ": {key: [sku], track-fields: true}")
                .collect(joining(", ", "views: {", "}")));
        stack.upload("stock/1.csv", header + "P1" + ",1".repeat(100) + "\n");
        stack.upload("stock/2.csv", header + "P1" + ",2".repeat(100) + "\n");

        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED);
        assertThat(stack.lastRun().warnings()).singleElement().asString().contains("too long");
    }

    private String history() {
        return stack.workflows.invocations().stream()
                .map(it -> it.answer().body())
                .collect(joining("\n"));
    }
}
