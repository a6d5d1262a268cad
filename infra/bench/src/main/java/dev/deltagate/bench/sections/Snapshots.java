package dev.deltagate.bench.sections;

import static dev.deltagate.bench.rig.Results.show;

import dev.deltagate.bench.data.Layout;
import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cloud;
import dev.deltagate.bench.rig.Cost;
import dev.deltagate.bench.rig.Nightly;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.core.runtime.SystemScheduler;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;

/** A snapshot's first load and its day 2 on DynamoDB and SQS, against the baselines. */
final class Snapshots {
    private static final int THREADS = 8;

    private Snapshots() {}

    static void units(Bench bench) throws Exception {
        Results results = bench.results();
        Products products = bench.products(100_000);
        results.heading("Capacity units of " + show(products.rows()) + " rows");
        Nightly feed = bench.loaded(bench.newCloud(), products);
        Cost next = feed.runNextDay();
        results.costs("deltagate");
        results.cost("First load", feed.runs().get(0));
        results.cost("Day 2", next);
        String work = "Day 2 of " + show(products.rows()) + " rows: ";
        results.countAtMost(work + "read units", Math.round(next.readUnits()), 2_500);
        results.countAtMost(work + "write units", Math.round(next.writeUnits()), 1_300);
    }

    static void oneScope(Bench bench) throws Exception {
        Results results = bench.results();
        Products products = bench.products(1_000_000);
        results.heading("One warehouse in a hundred, of " + show(products.rows()) + " rows");
        Cloud cloud = bench.newCloud();
        cloud.delay(Duration.ZERO);
        var feed = new Nightly(cloud, products, bench.inputs(), Shapes.SCOPED, new SystemScheduler());
        feed.runNextDay();
        Cost whole = feed.runNextDay();
        Cost one = feed.run(feed.nextDay().only("DC-OSL-07"));
        results.costs("No delay");
        results.cost("All warehouses", whole);
        results.cost("One warehouse", one);
        results.atLeast("Read units of a whole snapshot over one scope's", whole.readUnits() / one.readUnits(), 20);
    }

    static void run(Bench bench) throws Exception {
        Results results = bench.results();
        Products all = bench.products(1_000_000);
        results.heading("A snapshot of " + show(all.rows()) + " rows");
        bench.twoDays(all, Layout.PLAIN);
        var contestants = new LinkedHashMap<String, List<Cost>>();
        Cloud cloud = bench.newCloud();
        // Small runs first, so that neither side is timed while the JVM compiles it.
        bench.loaded(cloud, bench.products(10_000)).runNextDay();
        Products pages = bench.products(10_000);
        contestants.put(
                "Page pattern, serial (scaled from " + show(pages.rows()) + " rows)",
                scaled(bench.baseline(cloud, Cloud::pagePattern, pages, 1), pages, all));
        Products records = bench.products(1_000);
        contestants.put(
                "Per record (scaled from " + show(records.rows()) + " rows)",
                scaled(bench.baseline(cloud, Cloud::perRecord, records, 1), records, all));
        List<Cost> theirs = bench.baseline(bench.newCloud(), Cloud::pagePattern, all, THREADS);
        contestants.put("Page pattern, " + THREADS + " threads", theirs);
        bench.million().runNextDay();
        List<Cost> ours = bench.million().runs();
        contestants.put("deltagate", ours);

        results.costs("First load");
        contestants.forEach((who, days) -> results.cost(who, days.get(0)));
        results.costs("Day 2");
        contestants.forEach((who, days) -> results.cost(who, days.get(1)));
        results.table(
                "CPU, s",
                "First load: contestant",
                "emulators and proxies",
                "Day 2: contestant",
                "emulators and proxies");
        contestants.forEach((who, days) -> results.row(
                who,
                days.get(0).cpu(),
                days.get(0).emulatorCpu(),
                days.get(1).cpu(),
                days.get(1).emulatorCpu()));
        compare(results, ours, theirs);
    }

    /** A baseline's cost per row does not depend on the number of rows. */
    static List<Cost> scaled(List<Cost> costs, Products sample, Products all) {
        return costs.stream()
                .map(cost -> cost.times((double) all.rows() / sample.rows()))
                .toList();
    }

    private static void compare(Results results, List<Cost> ours, List<Cost> theirs) {
        Cost next = ours.get(1);
        Cost rival = theirs.get(1);
        results.atLeast("Snapshot day 2: the page pattern's bill over ours", rival.bill() / next.bill(), 12);
        results.atLeast("Snapshot day 2: its DynamoDB requests over ours", rival.requests() / next.requests(), 12);
        results.atLeast("Snapshot day 2: its wall time on 8 threads over ours", rival.seconds() / next.seconds(), 3);
        results.atLeast(
                "First load: the page pattern's bill over ours",
                theirs.get(0).bill() / ours.get(0).bill(),
                1);
        results.atLeast(
                "First load: its wall time on 8 threads over ours",
                theirs.get(0).seconds() / ours.get(0).seconds(),
                1);
    }
}
