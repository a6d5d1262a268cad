package dev.deltagate.bench.sections;

import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cloud;
import dev.deltagate.bench.rig.Lambda;
import dev.deltagate.bench.rig.Nightly;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.bench.rig.Times;
import dev.deltagate.bench.rivals.MinimalHandler;
import dev.deltagate.core.runtime.SystemScheduler;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** From the start of the JVM to the answer for one new record, without SnapStart. */
final class ColdStart {
    private static final int STARTS = 9;

    private ColdStart() {}

    static void run(Bench bench) throws Exception {
        Results results = bench.results();
        results.heading("Cold start");
        Cloud cloud = bench.newCloud();
        Products products = bench.products(100);
        Iterator<Day> pages = new Nightly(cloud, products, bench.inputs(), "key: [sku]", new SystemScheduler())
                .nextDay()
                .pages(1)
                .iterator();
        var ours = new ArrayList<Double>();
        var theirs = new ArrayList<Double>();
        while (ours.size() <= STARTS) {
            ours.add(firstAnswer(cloud, Lambda.api(cloud), pages.next()));
            theirs.add(firstAnswer(cloud, Lambda.rival(MinimalHandler.class, bench, cloud), pages.next()));
        }
        // The first round warms the emulators.
        double ourSeconds = Times.median(ours.subList(1, ours.size()));
        double least = Times.median(theirs.subList(1, theirs.size()));
        results.say(
                "The API function first answers after ",
                ourSeconds,
                " s, and a minimal handler after ",
                least,
                " s (medians of ",
                STARTS,
                ").");
        results.atMost("Cold start: time to the first answer over a minimal handler's", ourSeconds / least, 1);
    }

    private static double firstAnswer(Cloud cloud, Lambda function, Day page) throws Exception {
        try (function) {
            cloud.meter(page.upserts(), () -> function.post(List.of(page)));
            return function.secondsToFirstAnswer();
        }
    }
}
