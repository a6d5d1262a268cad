package dev.deltagate.bench.rig;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.aws.sqs.QueueOutputs;
import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.data.Layout;
import dev.deltagate.bench.data.Products;
import dev.deltagate.core.Engine;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.formats.Export;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One of deltagate's feeds in a {@link Cloud}, which gets the catalogue's exports day after day. */
public final class Nightly {
    public static final String SNAPSHOT = Cli.SNAPSHOT + "allow-pages: true\n";

    private final Cloud cloud;
    private final Products products;
    private final Path inputs;
    private final Feed feed;
    private final Engine engine;
    private final Outputs outputs;
    private final List<Cost> runs = new ArrayList<>();
    private int day;

    public Nightly(Cloud cloud, Products products, Path inputs, String yaml, Scheduler scheduler) {
        var aws = new AwsClients(cloud.variables(), scheduler);
        this.cloud = cloud;
        this.products = products;
        this.inputs = inputs;
        this.feed = new S3Feeds(aws, cloud.stack().feeds()).upload("products", yaml);
        this.engine = new Engine(new DynamoLedger(aws, cloud.stack().table()), scheduler);
        this.outputs = QueueOutputs.of(aws, cloud.stack());
    }

    public Cloud cloud() {
        return cloud;
    }

    /** The caller is to run it. */
    public Day nextDay() {
        return products.day(++day);
    }

    /** Runs the next day's export through the engine in this JVM. */
    public Cost runNextDay() throws Exception {
        return run(nextDay());
    }

    public Cost run(Day next) throws Exception {
        var export = Export.of(Layout.PLAIN.file(next, inputs));
        Cost cost = cloud.meter(feed.views().get(0).snapshot() ? next.truth() : next.upserts(), () -> {
            try (var spool = new LocalSpool()) {
                engine.run(
                        Run.ofFiles(feed, Mode.APPLY, engine.scheduler()),
                        List.of(export),
                        Resources.of(outputs, spool));
            }
        });
        runs.add(cost);
        return cost;
    }

    /** What {@link #runNextDay} has cost, in order. */
    public List<Cost> runs() {
        return List.copyOf(runs);
    }
}
