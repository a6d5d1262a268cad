package dev.deltagate.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** docs/guarantees.md has the commands for a longer run and for a replay. */
class SimulationTest {
    @Test
    void randomSchedulesKeepThePromise() {
        Long replayed = Long.getLong("simulation.seed");
        if (replayed == null) {
            Simulation.run(Long.getLong("simulation.first", 0), Long.getLong("simulation.schedules", 2_000));
        } else {
            Simulation.trace(replayed).forEach(System.out::println);
        }
    }

    @Test
    void oneSeedGivesOneTrace() {
        for (long seed = 0; seed < 30; seed++) {
            assertThat(Simulation.trace(seed)).isEqualTo(Simulation.trace(seed));
        }
    }

    @Test
    void theSchedulesReachEveryFaultAndEveryKindOfCall() {
        String traces = LongStream.range(0, 300)
                .mapToObj(seed -> String.join("\n", Simulation.trace(seed)))
                .collect(Collectors.joining("\n"));
        for (Fault.Kind kind : Fault.Kind.values()) {
            assertThat(kind.healthy() || traces.contains("meets " + kind))
                    .as("meets %s", kind)
                    .isTrue();
        }
        for (Fault.Call call : Fault.Call.values()) {
            assertThat(traces.contains("ms) at " + call))
                    .as("a fault at %s", call)
                    .isTrue();
        }
        for (String event : new String[] {
            "BEGINS file",
            "BEGINS staged file",
            "BEGINS page",
            "BEGINS commit",
            "BEGINS resend [",
            "BEGINS resend all",
            "BEGINS resend run",
            "BEGINS release",
            "mode=baseline",
            "mode=migrate",
            "SEND, unanswered",
            "the target did not answer",
            "SCOPES",
            "the key changed",
            "the settings changed",
            "dropped as a repeat",
            "lost its lease",
            "busy until the deadline",
            "is superseded"
        }) {
            assertThat(traces.contains(event)).as(event).isTrue();
        }
    }
}
