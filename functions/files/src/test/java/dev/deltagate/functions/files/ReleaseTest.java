package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.core.report.Status.FAILED;
import static dev.deltagate.core.report.Status.HELD;
import static dev.deltagate.core.report.Status.SUPERSEDED;
import static dev.deltagate.functions.files.Exports.KEYED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static dev.deltagate.functions.files.Exports.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Held and failed S3 runs, and what releasing them does. */
class ReleaseTest {
    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @Test
    void aTruncatedSnapshotIsHeldAlarmedListedAndAppliedByRelease() {
        Report held = truncate();
        assertThat(stack.statuses()).containsExactly(APPLIED, HELD);
        assertThat(held.reason()).contains("15 of 20 records are missing");
        assertThat(stack.metric("Held")).containsExactly(1.0);
        assertThat(stack.changes()).isEmpty();

        stack.release(held, Mode.FORCE);
        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED);
        assertThat(stack.output(held, "report.json")).contains("\"status\":\"applied\"", "\"deleted\":15");
        assertThat(stack.prices()).containsOnlyKeys("P0", "P1", "P2", "P3", "P4");
        assertThatThrownBy(() -> stack.release(held, Mode.FORCE)).hasMessageContaining("only a held or failed run");
    }

    @Test
    void aBaselineAdoptsItSilently() {
        stack.release(truncate(), Mode.BASELINE);
        stack.upload("stock/3.csv", csv(rows(0, 5, "1")));

        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED, APPLIED);
        assertThat(stack.changes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"134217728", "1"})
    void aNewKeyIsMigratedInTheFunctionAndInTheStateMachine(String largeBytes) {
        stack.feed(SNAPSHOT);
        stack.upload("stock/1.csv", csv("P1,1", "P2,1", "P3,1"));
        assertThat(stack.changes()).hasSize(3);
        stack.feed(SNAPSHOT + "normalize: {sku: [lowercase]}\n");
        stack.upload("stock/2.csv", csv("P1,2", "P3,1"));

        stack.set("DELTAGATE_LARGE_BYTES", largeBytes);
        stack.release(stack.lastRun(), Mode.MIGRATE);
        assertThat(stack.changes()).containsExactlyInAnyOrder("changed P1", "deleted P2");

        stack.set("DELTAGATE_LARGE_BYTES", "134217728");
        stack.upload("stock/3.csv", csv("p1,2", "P3,1"));
        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED, APPLIED);
        assertThat(stack.changes()).isEmpty();
    }

    @Test
    void aReleaseCannotUndoANewerSnapshot() {
        Report held = truncate();
        stack.upload("stock/3.csv", csv(rows(0, 21, "1")));
        stack.release(held, Mode.FORCE);

        assertThat(stack.statuses()).containsExactly(APPLIED, SUPERSEDED, APPLIED);
        assertThat(stack.changes()).containsExactly("new P20");
    }

    @Test
    void aFailedRunIsTriedAgainWithThePresentFeedFile() {
        stack.feed("key: [id]\n");
        stack.upload("stock/1.csv", csv("P1,1"));
        assertThat(stack.statuses()).containsExactly(FAILED);

        stack.feed(KEYED);
        stack.release(stack.lastRun(), Mode.FORCE);
        assertThat(stack.changes()).containsExactly("new P1");
    }

    private Report truncate() {
        stack.feed(SNAPSHOT);
        stack.upload("stock/1.csv", csv(rows(0, 20, "1")));
        assertThat(stack.changes()).hasSize(20);
        stack.upload("stock/2.csv", csv(rows(0, 5, "1")));
        return stack.lastRun();
    }
}
