package dev.deltagate.cli;

import static dev.deltagate.emulators.Webhook.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.Proxy;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Target;
import dev.deltagate.emulators.Webhook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

class DeliveryTest extends Workspace {
    private final Emulators emulators = Emulators.get();
    private final String queue = emulators.newFifoQueue();
    private final String deadLetters = emulators.newFifoQueue();

    @BeforeEach
    void pointAtTheEmulators() {
        aws = emulators.environment();
    }

    @Test
    void twoHundredChangesKeepToTheRateAndToTheirOrder() {
        redriveAfter(1);
        String feed = file("items.yaml", SNAPSHOT);
        for (String quantity : List.of("1", "2")) {
            cli("run", feed, file("day.csv", rows(100, n -> "P" + n + "," + quantity)), "--queue", queue)
                    .expect(0);
        }

        try (var target = new Webhook(request -> status(request.number() % 20 == 0 ? 429 : 200))) {
            assertThat(deliver(target).expect(0).err()).contains("200 messages delivered, 0 dead-lettered");

            assertThat(target.busiestSecond()).isLessThanOrEqualTo(50);
            assertThat(target.requests())
                    .hasSize(210)
                    .allSatisfy(request -> assertThat(request.headers()).containsEntry("Idempotency-Key", (String)
                            Json.readMap(request.body()).get("id")));
            assertThat(target.accepted()).hasSize(200).doesNotHaveDuplicates();
            assertThat(Target.inOrder().apply(target.accepted()).records().values())
                    .hasSize(100)
                    .allMatch(record -> record.get("qty").equals("2"));
        }
        assertThat(emulators.drain(queue)).isEmpty();
        assertThat(emulators.drain(deadLetters)).isEmpty();
    }

    @Test
    void throttlingAloneNeverDeadLetters() {
        redriveAfter(1);
        cli("run", file("items.yaml", SNAPSHOT), file("day.csv", "sku\nA\n"), "--queue", queue)
                .expect(0);

        // More often than a failure is tried, and than the queue hands a message out.
        try (var target = new Webhook(request -> status(request.number() <= 4 ? 429 : 200))) {
            assertThat(deliver(target).expect(0).err()).contains("1 message delivered, 0 dead-lettered, 0 left");
            assertThat(target.requests()).hasSize(5);
        }
        assertThat(emulators.drain(deadLetters)).isEmpty();
    }

    @Test
    void deadLettersAreSentAgainByTheNextRun() {
        // Read twice, this pattern would swap the day and the month.
        String feed = file("items.yaml", "key: [sku, day]\nsnapshot: true\nnormalize: {day: [date(yyyy-dd-MM)]}");
        String both = file("both.csv", "sku,day\n\"A,1\",2027-01-02\nB,2027-01-02\nC,2027-01-02\n");
        String later = file("later.csv", "sku,day\n\"A,1\",2027-01-02\nC,2027-01-02\n");
        cli("run", feed, both, "--queue", queue).expect(0);
        cli("run", feed, later, "--queue", queue).expect(0);
        cli("run", "other", both, "--key", "sku", "--state", path("other"), "--queue", queue)
                .expect(0);
        try (var target = new Webhook(request -> status(request.body().contains("\"C\"") ? 200 : 422))) {
            assertThat(deliver(target, "--dead-letters", deadLetters).expect(0).err())
                    .contains("5 dead-lettered");
        }

        assertThat(cli("dead-letters", feed, "--queue", deadLetters).expect(0).err())
                .contains("3 dead letters marked", "2 dead letters of other feeds left alone");

        assertThat(cli("run", feed, later).sent()).containsExactly("changed A,1,2027-02-01", "deleted B,2027-02-01");
        assertThat(emulators.drain(deadLetters)).hasSize(2).allMatch(body -> body.contains("\"feed\":\"other\""));
    }

    @Test
    void aDeadLetterStaysUnlessItsMarkIsStored() {
        String table = emulators.newTable();
        String feed = file("items.yaml", "views: {keyed: {key: [sku]}, keyless: {}}");
        cli("run", feed, file("day.csv", "sku\nA\n"), "--table", table, "--queue", deadLetters)
                .expect(0);

        try (Proxy dynamo = emulators.dynamoProxy().failNext("PutItem", 1_000, Fault.ERROR)) {
            aws = emulators.environment(dynamo);
            cli("dead-letters", feed, "--table", table, "--queue", deadLetters).expect(1);
            dynamo.heal();

            assertThat(cli("dead-letters", feed, "--table", table, "--queue", deadLetters)
                            .expect(0)
                            .err())
                    .contains("1 dead letter marked", "1 dead letter without a key");
        }
        assertThat(emulators.drain(deadLetters)).singleElement().asString().contains("keyless");
    }

    @Test
    void aRefusalGoesToTheQueuesOwnDeadLetterQueueOrElseStays() {
        String feed = file("items.yaml", SNAPSHOT);
        try (var target = new Webhook(request -> status(400))) {
            cli("run", feed, file("day.csv", "sku\nA\n"), "--queue", queue).expect(0);
            assertThat(deliver(target).expect(1).err()).contains("no dead-letter queue", "1 left in the queue");

            redriveAfter(100);
            cli("run", feed, file("day.csv", "sku\nA\nB\n"), "--queue", queue).expect(0);
            deliver(target).expect(0);
        }
        assertThat(Result.labels(emulators.drain(deadLetters))).contains("new B");
    }

    @Test
    void anOutageDoesNotSpendAMessagesLastReceipt() {
        redriveAfter(1);
        cli("run", file("items.yaml", SNAPSHOT), file("day.csv", "sku\nA\n"), "--queue", queue)
                .expect(0);

        try (var target = new Webhook(request -> status(request.number() <= 3 ? 503 : 200))) {
            deliver(target).expect(0);
            assertThat(target.accepted()).hasSize(1);
        }
        assertThat(emulators.drain(deadLetters)).isEmpty();
    }

    @Test
    void aFeedsOwnTargetGetsFullBatchesAndWhatItRefusesIsSentByTheNextRun() {
        var mended = new AtomicBoolean();
        try (var target = new Webhook(request ->
                request.body().contains("\"P7\"") && !mended.get() ? Reply.json(422, "no such shelf") : status(200))) {
            String feed = file(
                    "items.yaml",
                    "key: [sku]\ntarget: {url: '" + target.url()
                            + "', upsert: {method: POST, batch: 100, results: all-or-nothing}}");
            String export = file("day.csv", rows(200, n -> "P" + n + ",1"));
            String[] deliver = {
                "deliver", "--queue", queue, "--feeds", path(""), "--dead-letters", deadLetters, "--drain"
            };

            cli("run", feed, export, "--queue", queue).expect(0);
            assertThat(target.requests()).isEmpty();
            assertThat(cli(deliver).expect(Exit.REFUSED).err())
                    .contains("199 messages delivered, 1 refused")
                    .doesNotContain("P7", "shelf");
            assertThat(target.requests()).anyMatch(request -> request.body().split("sku").length > 20);

            mended.set(true);
            cli("run", feed, export, "--queue", queue).expect(0);
            cli(deliver).expect(0);
            assertThat(target.accepted()).last().isEqualTo("[{\"sku\":\"P7\",\"qty\":\"1\"}]");
            assertThat(cli("dead-letters", feed, "--queue", deadLetters)
                            .expect(0)
                            .out())
                    .isEqualTo("P7: 127.0.0.1: HTTP 422: no such shelf\n");
        }
    }

    @Test
    void explainsWrongOptions() {
        String to = "http://127.0.0.1:9/";
        cli("deliver", "--queue", queue, "--feeds", path("")).refused(2, "there is no target");
        cli("deliver", "--queue", queue, "--to", to).refused(2, "--to and --rate go together");
        cli("deliver", "--to", to, "--rate", "5").refused(2, "--queue or --stack");
        cli("deliver", "--queue", queue, "--to", to, "--rate", "0").refused(2, "is not a rate");
        cli("deliver", "--queue", queue, "--to", "nowhere", "--rate", "5").refused(2, "not a URL");
        cli("deliver", "--queue", queue + "x", "--to", to, "--rate", "5").refused(2, "does not exist");
        cli("deliver", "--queue", queue, "--dead-letters", queue, "--to", to, "--rate", "5")
                .refused(2, "its own dead-letter queue");
    }

    private void redriveAfter(int receives) {
        String arn = emulators
                .sqs()
                .getQueueAttributes(get -> get.queueUrl(deadLetters).attributeNames(QueueAttributeName.QUEUE_ARN))
                .attributes()
                .get(QueueAttributeName.QUEUE_ARN);
        String policy = Json.write(Map.of("deadLetterTargetArn", arn, "maxReceiveCount", receives));
        emulators
                .sqs()
                .setQueueAttributes(
                        set -> set.queueUrl(queue).attributes(Map.of(QueueAttributeName.REDRIVE_POLICY, policy)));
    }

    private Result deliver(Webhook target, String... more) {
        var args =
                new ArrayList<>(List.of("deliver", "--queue", queue, "--to", target.url(), "--rate", "50", "--drain"));
        args.addAll(List.of(more));
        return cli(args.toArray(String[]::new));
    }
}
