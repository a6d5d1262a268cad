package dev.deltagate.bench.sections;

import static dev.deltagate.bench.rig.Results.show;

import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cli;
import dev.deltagate.bench.rig.Cloud;
import dev.deltagate.bench.rig.Cost;
import dev.deltagate.bench.rig.Lambda;
import dev.deltagate.bench.rig.Nightly;
import dev.deltagate.bench.rig.Timed;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.Limits;
import dev.deltagate.emulators.Emulators;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Each way in, taking the next day of the same feed. The functions are warm; the command line starts a JVM. */
final class EntryPoints {
    private final Bench bench;
    private final Cloud cloud;
    private final Nightly feed;
    private double commandLine;

    private EntryPoints(Bench bench, Cloud cloud, Products products) throws Exception {
        this.bench = bench;
        this.cloud = cloud;
        this.feed = bench.loaded(cloud, products);
    }

    static void run(Bench bench) throws Exception {
        bench.results().heading("Entry points");
        bench.results()
                .table("Rows", "Entry point", "Wall, s", "Over the command line's", "DynamoDB requests", "Bill, $");
        Cloud cloud = bench.newCloud();
        for (int rows : List.of(100, 50_000)) {
            new EntryPoints(bench, cloud, bench.products(rows)).runEach();
        }
    }

    /** Puts the day's export in the inbox. No event comes of it. */
    static Upload upload(Bench bench, Cloud cloud, Day day) throws InterruptedException {
        // S3 dates objects in whole seconds, and this one must be the newest.
        Thread.sleep(1000);
        var uri = new S3Uri(cloud.stack().inboxBucket(), "products/" + day.name() + ".csv");
        Path file = bench.csv(day);
        var stored =
                Emulators.get().s3().putObject(put -> put.bucket(uri.bucket()).key(uri.key()), file);
        return new Upload(
                uri,
                stored.versionId(),
                stored.eTag().replace("\"", ""),
                file.toFile().length());
    }

    private void runEach() throws Exception {
        Day day = feed.nextDay();
        Path folder = bench.scratch("entry");
        Files.writeString(folder.resolve("products.yaml"), Nightly.SNAPSHOT);
        Timed.run(folder, Map.of(), List.of(Cli.LAUNCHER, "--version"));
        var command = List.<Object>of(
                Cli.LAUNCHER,
                "run",
                "products.yaml",
                bench.csv(day),
                "--table=" + cloud.stack().table(),
                "--queue=" + cloud.stack().changeQueue());
        Cost cost = cloud.meter(day.truth(), () -> Timed.run(folder, cloud.variables(), command));
        commandLine = cost.seconds();
        report("Command line with --table", day, cost);
        ofFile("S3 function", "UploadHandler", Upload::event);
        ofFile("Step Functions task", "TaskHandler", Upload::request);
        // Last, because pages leave the day's deletes undone.
        try (Lambda api = Lambda.api(cloud)) {
            warm(
                    "API, pages of up to 10,000",
                    next -> cloud.meter(next.upserts(), () -> api.post(next.pages(Limits.PAGE_RECORDS))));
        }
    }

    private void ofFile(String name, String handler, Function<Upload, String> event) throws Exception {
        try (Lambda function = Lambda.files(handler, cloud)) {
            warm(name, day -> {
                String json = event.apply(upload(bench, cloud, day));
                return cloud.meter(day.truth(), () -> function.invoke(json));
            });
        }
    }

    private void warm(String name, Entry entry) throws Exception {
        entry.take(feed.nextDay());
        Day day = feed.nextDay();
        report(name, day, entry.take(day));
    }

    private void report(String name, Day day, Cost cost) {
        bench.results()
                .row(
                        day.size(),
                        name,
                        cost.seconds(),
                        show(cost.seconds() / commandLine) + "x",
                        Math.round(cost.requests()),
                        cost.bill());
    }

    private interface Entry {
        Cost take(Day day) throws Exception;
    }

    /** An export in the inbox. */
    record Upload(S3Uri uri, String version, String eTag, long size) {
        /** S3's notification. */
        String event() {
            var object = Map.of("key", uri.key(), "versionId", version, "eTag", eTag, "size", size);
            var s3 = Map.of("bucket", Map.of("name", uri.bucket()), "object", object);
            var record = Map.of(
                    "eventName", "ObjectCreated:Put", "eventTime", Instant.now().toString(), "s3", s3);
            return Json.write(Map.of("Records", List.of(record)));
        }

        /** The input of a task or of the state machine. */
        String request() {
            return Json.write(Map.of("feed", "products", "uri", uri.toString()));
        }
    }
}
