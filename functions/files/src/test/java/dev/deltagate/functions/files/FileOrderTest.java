package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.core.report.Status.FAILED;
import static dev.deltagate.core.report.Status.HELD;
import static dev.deltagate.core.report.Status.SUPERSEDED;
import static dev.deltagate.functions.files.Exports.KEYED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static dev.deltagate.functions.files.Exports.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.emulators.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** However events come, files apply oldest first, and no healthy file's invocation fails. */
class FileOrderTest {
    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @Test
    void aRepeatedEventDoesNothing() {
        stack.feed("dedupe: {window: run}\n");
        String event = stack.put("stock/1.csv", csv("P1,1"));
        stack.onNextSend(() -> stack.invoke(event));
        stack.deliver(event);
        stack.deliver(event);

        assertThat(stack.messages()).hasSize(1);
        assertThat(stack.metric("New")).containsExactly(1.0);
    }

    @Test
    void aLateSnapshotIsSuperseded() {
        stack.feed(SNAPSHOT);
        String old = stack.put("stock/z.csv", csv("P1,1", "P2,1"));
        stack.upload("stock/a.csv", csv("P1,2"));
        stack.deliver(old);

        assertThat(stack.statuses()).containsExactly(SUPERSEDED, APPLIED);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));
    }

    @Test
    void theSequencerOverrulesTheTimeOfTwoUploadsToOneKey() {
        stack.feed(SNAPSHOT);
        String old = stack.put("stock/a.csv", csv("P1,1"));
        stack.upload("stock/a.csv", csv("P1,2"));
        stack.deliver(old.replaceFirst("\"eventTime\": \"\\d{4}", "\"eventTime\": \"2104"));

        assertThat(stack.statuses()).containsExactly(APPLIED, SUPERSEDED);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));
    }

    @Test
    void aLateFileOfAKeyedViewIsHeldUntilReleased() {
        stack.feed(KEYED);
        String old = stack.put("stock/1.csv", csv("P1,1", "P2,1"));
        stack.upload("stock/2.csv", csv("P1,2"));
        stack.deliver(old);
        assertThat(stack.statuses()).containsExactly(HELD, APPLIED);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));

        stack.release(stack.runs("stock").get(0), Mode.FORCE);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "1", "P2", "1"));
    }

    @Test
    void anOlderFileThatArrivesWhileANewerOneSettlesGoesFirst() {
        stack.set("DELTAGATE_SETTLE_SECONDS", "30");
        stack.feed(KEYED);
        String old = stack.put("stock/1.csv", csv("P1,1"));
        stack.clock.duringNextSleep(() -> {
            stack.invoke(old);
            stack.clock.advance(Duration.ofSeconds(30));
        });
        stack.upload("stock/2.csv", csv("P1,2"));

        assertThat(stack.changes()).containsExactly("new P1", "changed P1");
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));
    }

    @Test
    void ofSimultaneousAndRepeatedEventsTheNewestSnapshotWins() {
        stack.feed(SNAPSHOT);
        var events = new ArrayList<String>();
        for (int day = 0; day < 6; day++) {
            events.addAll(
                    Collections.nCopies(2, stack.put("stock/" + day + ".csv", csv("P1," + day, "D" + day + ",1"))));
        }
        Collections.shuffle(events, new Random(1));
        stack.clock.map(events, events.size(), event -> {
            stack.invoke(event);
            return event;
        });
        stack.workflows.awaitIdle();

        assertThat(stack.statuses()).hasSize(6).isSubsetOf(APPLIED, SUPERSEDED).endsWith(APPLIED);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "5", "D5", "1"));
    }

    @Test
    void aPassingFailureIsRetriedBeforeANewerFileGoes() {
        stack.feed(KEYED);
        stack.sqs.failNext("SendMessageBatch", Integer.MAX_VALUE, Fault.ERROR);
        stack.upload("stock/1.csv", csv("P1,1", "P2,1"));
        stack.sqs.heal();
        stack.upload("stock/2.csv", csv("P1,2"));
        assertThat(stack.runs("stock").get(0).status()).isEqualTo(FAILED);

        stack.sweepLater();
        assertThat(stack.statuses()).containsExactly(APPLIED, APPLIED);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2", "P2", "1"));
    }

    @Test
    void aHealthyFileOutlastsAnyNumberOfPassingFailures() {
        stack.feed(KEYED);
        stack.sqs.hook(call -> call.error(400, "AccessDenied"));
        stack.upload("stock/1.csv", csv("P1,1"));
        IntStream.range(0, 6).forEach(again -> stack.sweepLater());
        assertThat(stack.metric("Failed")).hasSize(7);

        stack.sqs.heal();
        stack.sweepLater();
        assertThat(stack.changes()).containsExactly("new P1");
        assertThat(stack.workflows.executions()).isEmpty();
    }

    @Test
    void anInvalidFileIsReportedAndBlocksNothing() {
        stack.feed(SNAPSHOT);
        stack.upload("stock/1.csv", csv("P1,1", "P2,\"open"));
        stack.upload("stock/2.csv", csv("P3,1"));

        assertThat(stack.statuses()).containsExactly(FAILED, APPLIED);
        assertThat(stack.output(stack.runs("stock").get(0), "report.json")).contains("1.csv", "line 3", "\"usage\"");
        assertThat(stack.changes()).containsExactly("new P3");
    }

    @Test
    void anObjectOverwrittenMidRunIsRunAfterIt() {
        stack.feed(SNAPSHOT);
        stack.onNextSend(() -> stack.invoke(stack.put("stock/a.csv", csv("P1,2"))));
        stack.upload("stock/a.csv", csv("P1,1", "P2,1"));

        assertThat(stack.runs("stock")).extracting(Report::read).containsExactly(2L, 1L);
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));
    }

    @Test
    void filesThatTheDeadlineLeavesNoTimeForGoToANewInvocation() {
        stack.feed(KEYED);
        stack.onNextSend(() -> {
            stack.invoke(stack.put("stock/2.csv", csv("P1,2")));
            stack.clock.advance(Duration.ofMinutes(10));
        });
        stack.upload("stock/1.csv", csv("P1,1"));

        assertThat(stack.workflows.invocations())
                .extracting(it -> Json.readMap(it.event()))
                .containsExactly(Json.readMap(sample("wake.json")));
        assertThat(stack.prices()).isEqualTo(Map.of("P1", "2"));
    }
}
