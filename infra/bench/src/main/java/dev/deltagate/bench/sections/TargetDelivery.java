package dev.deltagate.bench.sections;

import static dev.deltagate.bench.rig.Results.show;

import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.DeliveryTrial;
import dev.deltagate.bench.rig.DeliveryTrial.Arrivals;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.emulators.FastSqs;
import dev.deltagate.emulators.Webhook;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** How many requests reach a target, how close to its rate, and how fast without one. */
record TargetDelivery(Bench bench, Results results, FastSqs queues) {
    private static final int CHANGES = 10_000;
    private static final int NO_LIMIT = 999_999;
    private static final int WINDOWS = 8;
    private static final String ITEM =
            "item: '{\"sku\": key.sku, \"title\": record.name, \"price\": decimal(record.price)}'";
    private static final String SINGLY =
            "upsert: {method: PUT, path: '/{sku}', " + ITEM + "}, delete: {method: POST, path: /gone}";
    private static final String BATCHES = "upsert: {method: POST, batch: 200, results: all-or-nothing, " + ITEM
            + "}, delete: {method: POST, path: /gone, batch: 200, results: all-or-nothing}";

    static void run(Bench bench) throws Exception {
        bench.results().heading("Delivery to a target");
        try (var queues = new FastSqs()) {
            var section = new TargetDelivery(bench, bench.results(), queues);
            section.unthrottled();
            section.rates();
        }
    }

    private void unthrottled() throws Exception {
        var singly = new DeliveryTrial(bench, queues, CHANGES, SINGLY, request -> {});
        var batched = new DeliveryTrial(bench, queues, CHANGES, BATCHES, request -> {});
        // The target and the queue are warm for whoever comes first.
        new DeliveryTrial(bench, queues, CHANGES / 4, SINGLY, request -> {}).throughTheQueue();

        results.say("Times are from the target's first request to its last. The queue adds no delay here.");
        results.table(show(CHANGES) + " changes, no rate", "Requests", "Records a second");
        Arrivals directSingly = row("`run`, singly", singly.directly());
        Arrivals directBatched = row("`run`, `batch: 200`", batched.directly());
        Arrivals queuedSingly = row("`deliver`, singly", singly.throughTheQueue());
        Arrivals queuedBatched = row("`deliver`, `batch: 200`", batched.throughTheQueue());
        results.countAtMost(
                "Requests for 10,000 changes, directly", directBatched.millis().size(), 55);
        results.countAtMost(
                "Requests for 10,000 changes, through the queue",
                queuedBatched.millis().size(),
                110);

        Path released = bench.released();
        if (released == null) {
            results.say("Give --released to compare with an earlier `deliver`.");
            return;
        }
        double before =
                row("The released `deliver`", singly.by(released, NO_LIMIT)).recordsPerSecond();
        results.atLeast("`run` singly over the released `deliver`", directSingly.recordsPerSecond() / before, 2);
        results.atLeast("`run` in batches over the released `deliver`", directBatched.recordsPerSecond() / before, 20);
        results.say(
                "Through the queue, where its emulator sets the pace, `deliver` is ",
                queuedSingly.recordsPerSecond() / before,
                "x the released one singly, and ",
                queuedBatched.recordsPerSecond() / before,
                "x in batches.");
    }

    private Arrivals row(String who, Arrivals arrivals) {
        results.row(who, arrivals.millis().size(), arrivals.recordsPerSecond());
        return arrivals;
    }

    private void rates() throws Exception {
        results.table("Target", "Sender", "`rate`", "Share of it after the first second", "Most in any second");
        rate("Answers at once", 50, 0.9, request -> {});
        rate("Takes 200 ms", 50, 0.8, request -> pause(200));
        // From the second window until after the last.
        DeliveryTrial hanging =
                rate("One request hangs", 5, 0.9, request -> pause(request.number() == 8 ? 1_000L * (WINDOWS + 2) : 0));
        Path released = bench.released();
        if (released != null) {
            share("One request hangs", "The released `deliver`", 5, hanging.by(released, 5));
        }
    }

    private DeliveryTrial rate(String target, int rate, double least, Consumer<Webhook.Request> delay)
            throws Exception {
        var trial = new DeliveryTrial(bench, queues, rate * (WINDOWS + 1) + 1, "rate: " + rate + ", " + SINGLY, delay);
        for (String sender : List.of("run", "deliver")) {
            Arrivals arrivals = sender.equals("run") ? trial.directly() : trial.throughTheQueue();
            String work = target + ", `" + sender + "`: ";
            results.atLeast(work + "requests over `rate`", share(target, "`" + sender + "`", rate, arrivals), least);
            results.countAtMost(work + "most in any second", arrivals.busiestSecond(), rate);
        }
        return trial;
    }

    private double share(String target, String sender, int rate, Arrivals arrivals) {
        double share = arrivals.requestsPerSecond(rate) / rate;
        results.row(target, sender, rate, show(100 * share) + "%", arrivals.busiestSecond());
        return share;
    }

    private static void pause(long millis) {
        new SystemScheduler().sleep(millis);
    }
}
