package dev.deltagate.bench.sections;

import static dev.deltagate.bench.rig.Results.show;

import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cloud;
import dev.deltagate.bench.rig.Cost;
import dev.deltagate.bench.rig.Lambda;
import dev.deltagate.bench.rig.Nightly;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.bench.rig.Times;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import dev.deltagate.emulators.Workflows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The time per step of the stack's state machine. One function takes the steps in turn, where AWS would run many. */
final class StateMachine {
    private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

    private StateMachine() {}

    static void run(Bench bench) throws Exception {
        Results results = bench.results();
        Nightly feed = bench.million();
        Cloud cloud = feed.cloud();
        Day day = feed.nextDay();
        results.heading("The state machine on " + show(day.size()) + " rows");
        String input = EntryPoints.upload(bench, cloud, day).request();
        var steps = new StateMachine();
        try (var workflows = new Workflows();
                Lambda function = Lambda.files("StepHandler", cloud)) {
            workflows.function("step", event -> steps.take(function, event));
            workflows.machine(
                    "run",
                    Workflows.definition(
                            Bench.ROOT.resolve("infra/state-machine/run.asl.json"),
                            Map.of("StepFunctionArn", Workflows.functionArn("step"))));
            Cost cost = cloud.meter(day.truth(), () -> {
                var ending = workflows.start("run", input).await();
                if (!ending.status().equals("SUCCEEDED")) {
                    throw new IllegalStateException("the state machine ended with " + ending);
                }
            });
            results.costs("One step at a time");
            results.cost("Whole run, from a cold function", cost);
        }
        results.table("Step", "Invocations", "Median, s", "Slowest, s", "Sum, s");
        steps.seconds.forEach((step, times) -> results.row(
                step,
                times.size(),
                Times.median(times),
                Collections.max(times),
                times.stream().reduce(0.0, Double::sum)));
    }

    private synchronized Answer take(Lambda function, String event) {
        long started = System.nanoTime();
        Answer answer = function.invoke(event);
        seconds.computeIfAbsent(String.valueOf(Json.readMap(event).get("step")), step -> new ArrayList<>())
                .add((System.nanoTime() - started) / 1e9);
        return answer;
    }
}
