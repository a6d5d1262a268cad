package dev.deltagate.bench.rig;

import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.FastSqs;
import dev.deltagate.emulators.Webhook;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** One day's changes on their way to a loopback target, which checks that each arrives once. */
public final class DeliveryTrial {
    private static final Pattern SKU = Pattern.compile("\"sku\":\"(\\w+)\"");

    private final Bench bench;
    private final FastSqs queues;
    private final int changes;
    private final String targetSettings;
    private final Consumer<Webhook.Request> delay;

    /** What the target saw. */
    public record Arrivals(List<Long> millis, int busiestSecond, int records) {
        public double recordsPerSecond() {
            return records * 1000.0 / Math.max(1, millis.get(millis.size() - 1) - millis.get(0));
        }

        /** After the first so many, which meet a cold JVM. */
        public double requestsPerSecond(int skipped) {
            return (millis.size() - 1 - skipped) * 1000.0 / (millis.get(millis.size() - 1) - millis.get(skipped));
        }
    }

    /** Of the changes, a tenth are new and a tenth deleted. The target answers when {@code delay} returns. */
    public DeliveryTrial(
            Bench bench, FastSqs queues, int changes, String targetSettings, Consumer<Webhook.Request> delay) {
        this.bench = bench;
        this.queues = queues;
        this.changes = changes;
        this.targetSettings = targetSettings;
        this.delay = delay;
    }

    /** {@code run} writes to the target itself. */
    public Arrivals directly() throws Exception {
        return measure((folder, url) -> command(folder, Cli.LAUNCHER, "run", "products.yaml", "day2.csv"));
    }

    /** {@code deliver} finds the target in the feed file. */
    public Arrivals throughTheQueue() throws Exception {
        return measure(
                (folder, url) -> command(folder, Cli.LAUNCHER, "deliver", "--queue", enqueue(folder), "--drain"));
    }

    /** An earlier release's {@code deliver} POSTs each message. */
    public Arrivals by(Path launcher, int rate) throws Exception {
        return measure((folder, url) -> command(
                folder, launcher, "deliver", "--queue", enqueue(folder), "--drain", "--to", url, "--rate", rate));
    }

    private Arrivals measure(Delivery delivery) throws Exception {
        try (var target = new Webhook(request -> {
            delay.accept(request);
            return Webhook.status(200);
        })) {
            Path folder = bench.scratch("delivery");
            Files.writeString(
                    folder.resolve("products.yaml"),
                    Cli.SNAPSHOT + "guard: {deleted: 100%}\ntarget: {url: '" + target.url() + "', " + targetSettings
                            + "}");
            Files.writeString(folder.resolve("day1.csv"), export(n -> n % 10 != 0, "9.50"));
            Files.writeString(folder.resolve("day2.csv"), export(n -> n % 10 != 5, "9.95"));
            command(folder, Cli.LAUNCHER, "run", "products.yaml", "day1.csv", "--baseline");
            delivery.run(folder, target.url());

            List<String> arrived = target.accepted().stream()
                    .flatMap(body ->
                            SKU.matcher(body).results().map(sku -> sku.group(1)).distinct())
                    .toList();
            if (arrived.size() != changes || Set.copyOf(arrived).size() != changes) {
                throw new IllegalStateException(arrived.size() + " records arrived for " + changes + " changes");
            }
            return new Arrivals(
                    target.requests().stream().map(Webhook.Request::millis).toList(), target.busiestSecond(), changes);
        }
    }

    private String export(IntPredicate present, String price) {
        return IntStream.range(0, changes)
                .filter(present)
                .mapToObj(n -> "P" + n + ",Garden hose " + n + " m," + price + "\n")
                .collect(Collectors.joining("", "sku,name,price\n", ""));
    }

    private String enqueue(Path folder) throws Exception {
        try (SqsClient sqs = Emulators.build(SqsClient.builder(), queues.endpoint())) {
            String url = sqs.createQueue(queue -> queue.queueName(UUID.randomUUID() + ".fifo")
                            .attributes(Map.of(QueueAttributeName.FIFO_QUEUE, "true")))
                    .queueUrl();
            command(folder, Cli.LAUNCHER, "run", "products.yaml", "day2.csv", "--queue", url);
            return url;
        }
    }

    private void command(Path folder, Object... words) throws Exception {
        var variables = Map.of(
                "AWS_ACCESS_KEY_ID",
                Emulators.CREDENTIAL,
                "AWS_SECRET_ACCESS_KEY",
                Emulators.CREDENTIAL,
                "AWS_REGION",
                Emulators.REGION,
                "AWS_ENDPOINT_URL",
                queues.endpoint().toString());
        Timed.run(folder, variables, List.of(words));
    }

    private interface Delivery {
        void run(Path folder, String url) throws Exception;
    }
}
