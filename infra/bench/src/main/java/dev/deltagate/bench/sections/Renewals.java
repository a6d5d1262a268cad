package dev.deltagate.bench.sections;

import static dev.deltagate.bench.rig.Results.show;

import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cloud;
import dev.deltagate.bench.rig.Cost;
import dev.deltagate.bench.rig.Nightly;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.core.runtime.SystemScheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Ninety nights of a feed with a TTL. Only the clock is simulated: every night is a real run, and is metered. */
final class Renewals {
    private static final int NIGHTS = 90;

    private Renewals() {}

    static void run(Bench bench) throws Exception {
        Results results = bench.results();
        Products products = bench.products(20_000);
        results.heading(NIGHTS + " nights of " + show(products.rows()) + " rows with a 30-day TTL");
        Cloud cloud = bench.newCloud();
        cloud.delay(Duration.ZERO);
        var skipped = new AtomicLong();
        var feed = new Nightly(cloud, products, bench.inputs(), "{key: [sku], ttl: 30d}", new SystemScheduler() {
            @Override
            public long now() {
                return super.now() + skipped.get();
            }
        });
        for (int night = 0; night < NIGHTS; night++) {
            feed.runNextDay();
            skipped.addAndGet(Duration.ofDays(1).toMillis());
        }
        Cost ours = feed.runs().stream().reduce(Cost::plus).orElseThrow();

        Products sample = bench.products(1_000);
        List<Cost> nights = Snapshots.scaled(bench.baseline(cloud, Cloud::perRecord, sample, 1), sample, products);
        Cost theirs = nights.get(0).plus(nights.get(1).times(NIGHTS - 1));
        results.costs("First load included, no delay");
        results.cost("Per record (scaled from 2 nights of " + show(sample.rows()) + " rows)", theirs);
        results.cost("deltagate", ours);
        results.atLeast("30-day TTL, 90 nights: the per-record bill over ours", theirs.bill() / ours.bill(), 15);
    }
}
