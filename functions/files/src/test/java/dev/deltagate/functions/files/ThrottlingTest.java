package dev.deltagate.functions.files;

import static dev.deltagate.core.report.Status.APPLIED;
import static dev.deltagate.functions.files.Exports.SNAPSHOT;
import static dev.deltagate.functions.files.Exports.csv;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Workflows;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An account with little concurrency makes a staged run slow, and no more than that. */
class ThrottlingTest {
    private static final String THROTTLED = "Lambda.TooManyRequestsException";

    private final Deployment stack = new Deployment();

    @AfterEach
    void close() {
        stack.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "example"})
    void everyTaskHasOnePatientRetrierForThrottling(String name) {
        String definition = Deployment.definition(name).replaceAll("\\s", "");
        int tasks = definition.split("\"Type\":\"Task\"", -1).length;

        assertThat(definition.split(Pattern.quote(THROTTLED), -1)).hasSize(tasks);
        assertThat(definition.split(
                        Pattern.quote("[\"" + THROTTLED + "\"],\"IntervalSeconds\":2,\"MaxAttempts\":90,"), -1))
                .hasSize(tasks);
    }

    @ParameterizedTest
    @ValueSource(strings = {"begin", "split"})
    void aThrottledExecutionKeepsItsRunPastItsLease(String step) {
        var throttles = new AtomicInteger();
        stack.workflows.function("step", input -> {
            if (!step.equals(Json.readMap(input).get("step")) || throttles.incrementAndGet() > 20) {
                return stack.step(input);
            }
            if (throttles.get() == 10) {
                stack.clock.advance(Duration.ofMinutes(6));
                stack.invoke(Exports.sample("wake.json"));
            }
            return Workflows.error(THROTTLED, "");
        });
        upload();

        assertThat(stack.workflows.executions()).hasSize(1);
        assertThat(stack.statuses()).containsExactly(APPLIED);
        assertThat(stack.changes()).containsExactly("new P1");
    }

    @Test
    void executionsThatCouldInvokeNothingAreNoCrashes() {
        stack.workflows.function("step", input -> Workflows.error("Lambda.ServiceException", ""));
        upload();
        IntStream.range(0, 11).forEach(again -> stack.sweepLater());
        assertThat(stack.workflows.executions()).hasSize(6);

        stack.workflows.function("step", stack::step);
        stack.sweepLater();
        assertThat(stack.statuses()).containsExactly(APPLIED);
    }

    private void upload() {
        stack.feed(SNAPSHOT);
        stack.set("DELTAGATE_LARGE_BYTES", "10");
        stack.upload("stock/1.csv", csv("P1,1"));
    }
}
