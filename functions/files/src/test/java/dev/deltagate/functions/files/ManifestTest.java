package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.FAILED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.report.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Manifests, run in the function itself. */
class ManifestTest {
    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @Test
    void partsAreReadAsTheyWereAndInTheOrderNamed() throws InterruptedException {
        stack.set("DELTAGATE_STATE_MACHINE", "");
        stack.feed(SNAPSHOT);
        stack.put("stock/_parts/a.csv", csv("P1,first", "P2,a"));
        stack.put("stock/_parts/b.csv", csv("P1,b", "P3,b"));
        String event = stack.put("stock/manifest.json", "{\"parts\": [\"_parts/b.csv\", \"./_parts/a.csv\"]}");
        // S3 keeps an object's time in whole seconds.
        Thread.sleep(1_100);
        stack.put("stock/_parts/a.csv", csv("P1,tomorrow"));
        stack.deliver(event);

        assertThat(stack.prices()).isEqualTo(Map.of("P1", "first", "P2", "a", "P3", "b"));
    }

    @Test
    void aPartThatIsLeftOutHoldsTheRunUnlessTheRowsAreCounted() {
        stack.set("DELTAGATE_STATE_MACHINE", "");
        stack.feed(SNAPSHOT);
        stack.put("stock/_parts/a.csv", csv("P1,1", "P2,1"));
        stack.put("stock/_parts/b.csv", csv("P3,1"));
        stack.upload("stock/manifest.json", "{\"parts\": [\"_parts/a.csv\", \"_parts/b.csv\"]}");
        assertThat(stack.changes()).hasSize(3);

        for (String rows : List.of("", ", \"rows\": 3", ", \"rows\": 2")) {
            stack.upload("stock/manifest.json", "{\"parts\": [\"_parts/a.csv\"]" + rows + "}");
        }

        assertThat(stack.statuses()).containsExactly(Status.APPLIED, Status.HELD, FAILED, Status.APPLIED);
        assertThat(stack.changes()).containsExactly("deleted P3");
    }

    @Test
    void aWrongManifestSaysWhyAndSendsNothing() {
        stack.set("DELTAGATE_STATE_MACHINE", "");
        stack.feed(SNAPSHOT);
        stack.put("stock/_parts/a.csv", csv("P1,1"));
        Map.of(
                        "{\"parts\": [\"_parts/a.csv\", \"_parts/b.csv\"]}", "b.csv, which was not there",
                        "{\"parts\": [\"_parts/a.csv\", \"_parts/a.csv\"]}", "twice",
                        "{\"parts\": [\"../other/_parts/a.csv\"]}", "below the manifest's own folder",
                        "{\"parts\": [\"a.csv\"]}", "has run as a file of its own",
                        "{\"parts\": [7]}", "neither a path",
                        "{\"parts\": []}", "must name 1 to",
                        "{\"version\": 2, \"parts\": [\"_parts/a.csv\"]}", "must be of the form",
                        "{\"parts\": [", "not valid JSON",
                        "", "manifest s3://")
                .forEach((manifest, why) -> {
                    stack.upload("stock/manifest.json", manifest);
                    assertThat(stack.lastRun().reason()).contains(why);
                });

        assertThat(stack.statuses()).hasSize(9).containsOnly(FAILED);
        assertThat(stack.changes()).isEmpty();
    }
}
