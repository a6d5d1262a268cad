package dev.deltagate.delivery.sqs;

import static dev.deltagate.emulators.Webhook.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.delivery.target.EnvelopeTarget;
import dev.deltagate.delivery.target.FakeClock;
import dev.deltagate.delivery.target.Targets;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Proxy;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Webhook;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;

class BatchSenderTest {
    private final Emulators emulators = Emulators.get();
    private final FakeClock clock = new FakeClock();
    private final Proxy ssm = new Proxy("SSM", URI.create("http://127.0.0.1:9"));
    private final AwsClients aws = new AwsClients(emulators.environment(ssm), clock);
    private final Targets senders = new Targets(name -> "s3cret", clock, null);
    private final Map<String, String> feedFiles = new HashMap<>();
    private final List<String> marked = new ArrayList<>();
    private final List<Webhook> targets = new ArrayList<>();
    private String deadLetters = emulators.newFifoQueue();
    private String parameter = "";
    private Map<String, String> variables = Map.of();
    private ResendMarker marker =
            (feed, view, keys) -> marked.addAll(keys.stream().map(Key::text).toList());

    @AfterEach
    void close() {
        targets.forEach(Webhook::close);
        ssm.close();
        aws.close();
    }

    @Test
    void aFailedMessageHoldsBackItsGroupAndNoOther() {
        Webhook target = target(request -> status(request.body().contains("a2") ? 500 : 204));

        BatchResult outcome = deliver(target, letter("a1"), letter("b1"), letter("a2"), letter("a3"), letter("b2"));

        assertThat(outcome.left()).extracting(ReceivedMessage::id).containsExactly("sqs-a2", "sqs-a3");
        assertThat(outcome.delivered()).isEqualTo(Map.of("products", 3));
        assertThat(sent(target)).containsSubsequence("a1", "a2", "a2", "a2").containsSubsequence("b1", "b2");
        assertThat(sent(target)).doesNotContain("a3");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 301, 401, 403, 404, 405, 408, 415, 429, 500, 503})
    void whatIsNotTheMessagesFaultNeverDeadLettersIt(int status) {
        Webhook elsewhere = target(request -> status(200));
        Webhook target =
                target(request -> status == 0 ? Reply.LOST : status(status, Map.of("Location", elsewhere.url())));

        BatchResult outcome = deliver(target, letter("a1", Map.of("ApproximateReceiveCount", "5000")));

        assertThat(outcome.left()).hasSize(1);
        assertThat(outcome.retryAfter()).isBetween(Duration.ofSeconds(1), Duration.ofMinutes(15));
        assertThat(emulators.drain(deadLetters)).isEmpty();
        assertThat(elsewhere.requests()).isEmpty();
    }

    @Test
    void aRefusalIsDeadLetteredAndItsGroupGoesOn() {
        Webhook target = target(request -> request.number() == 1 ? Reply.json(422, request.body()) : status(200));

        BatchResult outcome = deliver(target, letter("a1"), letter("a2"));

        assertThat(outcome.left()).isEmpty();
        assertThat(outcome.problems())
                .containsExactly("message a1 of feed products went to the dead-letter queue: 127.0.0.1: HTTP 422");
        assertThat(emulators.drain(deadLetters)).containsExactly(letter("a1").body());
        assertThat(target.accepted()).containsExactly(letter("a2").body());
    }

    @Test
    void aRefusalThatCannotBeDeadLetteredStays() {
        deadLetters += "-gone";

        assertThat(deliver(target(request -> status(400)), letter("a1"), letter("a2"))
                        .left())
                .hasSize(2);
    }

    @Test
    void aMessageThatSqsIsAboutToDestroyIsSaved() {
        deliver(target(request -> status(503)), old("a1"), letter("b1"));

        assertThat(emulators.drain(deadLetters)).containsExactly(letter("a1").body());
    }

    @Test
    void oldMessagesAreSavedWhenTheCredentialCannotBeRead() {
        ssm.hook(call -> call.error(400, "AccessDeniedException"));
        parameter = "/token";
        Webhook target = target(request -> status(200));

        BatchResult outcome = deliver(target, old("a1"), old("a2"), letter("a3"));

        assertThat(sent(target)).isEmpty();
        assertThat(outcome.left()).extracting(ReceivedMessage::id).containsExactly("sqs-a3");
        assertThat(outcome.refused()).isEqualTo(Map.of("products", 2));
        assertThat(emulators.drain(deadLetters))
                .containsExactly(old("a1").body(), old("a2").body());
    }

    @Test
    void anOldMessageIsSavedDuringAPauseOrWithItsPayloadOutOfReach() {
        Webhook target = target(request -> status(503, Map.of("Retry-After", "3600")));
        String pointer = Json.write(List.of(
                "software.amazon.payloadoffloading.PayloadS3Pointer",
                Map.of("s3BucketName", "no-such-bucket", "s3Key", "key")));
        deliver(target, letter("a1"));

        BatchResult outcome = deliver(
                target,
                old("b1"),
                new ReceivedMessage("c1", "receipt", pointer, old("c1").attributes()));

        assertThat(outcome.left()).isEmpty();
        assertThat(sent(target)).containsExactly("a1");
        assertThat(emulators.drain(deadLetters))
                .containsExactlyInAnyOrder(old("b1").body(), pointer);
    }

    @Test
    void anOldMessageThatCannotBeSavedStays() {
        deadLetters += "-gone";

        assertThat(deliver(target(request -> status(503)), old("a1")).left()).hasSize(1);
    }

    @Test
    void aConflictIsARefusalOnlyOnAFirstAttempt() {
        Webhook slow =
                target(request -> request.number() == 1 ? Reply.LOST : status(request.number() == 2 ? 409 : 200));
        Webhook busy = target(request -> status(409));

        assertThat(deliver(slow, letter("a1")).delivered()).isEqualTo(Map.of("products", 1));
        assertThat(deliver(busy, letter("b1", Map.of("ApproximateReceiveCount", "2")), letter("c1"))
                        .left())
                .extracting(ReceivedMessage::id)
                .containsExactly("sqs-b1");
        assertThat(emulators.drain(deadLetters)).containsExactly(letter("c1").body());
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "Sat, 02 Jan 2027 10:00:07 GMT"})
    void waitsAsLongAsTheTargetAsks(String retryAfter) {
        var headers = Map.of("Retry-After", retryAfter, "Date", "Sat, 02 Jan 2027 10:00:00 GMT");
        Webhook target = target(request -> request.number() == 1 ? status(429, headers) : status(200));

        assertThat(deliver(target, letter("a1")).left()).isEmpty();
        assertThat(clock.slept()).isEqualTo(7_000);
        assertThat(sent(target)).containsExactly("a1", "a1");
    }

    @Test
    void aLongPauseBindsLaterBatchesAndIsSpentInTheQueue() {
        Webhook target = target(request -> status(503, Map.of("Retry-After", "3600")));

        assertThat(deliver(target, letter("a1")).retryAfter()).isEqualTo(Duration.ofHours(1));
        assertThat(deliver(target, letter("b1")).retryAfter()).isEqualTo(Duration.ofHours(1));
        assertThat(sent(target)).containsExactly("a1");
    }

    @Test
    void sendsWhatAPointerLeadsTo() {
        String bucket = emulators.newBucket();
        emulators
                .s3()
                .putObject(
                        put -> put.bucket(bucket).key("there"),
                        RequestBody.fromString(letter("a1").body()));
        Function<String, ReceivedMessage> pointer = key -> new ReceivedMessage(
                key,
                "receipt",
                Json.write(List.of(
                        "software.amazon.payloadoffloading.PayloadS3Pointer",
                        Map.of("s3BucketName", bucket, "s3Key", key))),
                Map.of());
        Webhook target = target(request -> status(200));

        deliver(target, pointer.apply("there"), pointer.apply("gone"));

        assertThat(target.accepted()).containsExactly(letter("a1").body());
        assertThat(sent(target)).containsExactly("a1");
        assertThat(emulators.drain(deadLetters))
                .containsExactly(pointer.apply("gone").body());
    }

    @Test
    void readsARotatedCredentialAgain() {
        ssm.hook(call -> Reply.json(200, "{\"Parameter\":{\"Value\":\"Bearer " + ssm.requests() + "\\n\"}}"));
        parameter = "/token";
        Webhook target =
                target(request -> status("Bearer 2".equals(request.headers().get("Authorization")) ? 200 : 401));

        assertThat(deliver(target, letter("a1"), letter("a2")).left()).isEmpty();
        assertThat(ssm.actions()).isEqualTo(Map.of("GetParameter", 2L));
    }

    @Test
    void aCredentialIsNeitherQuotedNorSentInTheClear() {
        variables = Map.of(EnvelopeTarget.CREDENTIAL_VARIABLE, "top\nsecret");

        BatchResult outcome = deliver(target(request -> status(200)), letter("a1"));

        assertThat(outcome.left()).hasSize(1);
        assertThat(outcome.problems().toString()).contains("one line").doesNotContain("secret");
        // Making a target opens no connection.
        for (String url : List.of(
                "http://target.invalid/secret",
                "http://127.0.0.1.invalid/",
                "https://a:secret@b.invalid",
                "secret x")) {
            assertThatThrownBy(() -> envelopes(url)).hasMessageNotContaining("secret");
        }
    }

    @Test
    void aDeleteThatMeets404NoLongerHoldsUpItsKey() {
        Webhook target = target(request -> status(request.body().contains("deleted") ? 404 : 200));

        // Until the URL has accepted something, the 404 may mean that it is wrong.
        assertThat(deliver(target, change("a1", "deleted"), change("a2", "new"), change("a3", "deleted"))
                        .delivered())
                .isEqualTo(Map.of("products", 2));
        assertThat(emulators.drain(deadLetters))
                .containsExactly(change("a1", "deleted").body());
    }

    @Test
    void aFeedsOwnTargetGetsBatchesInWhichNoKeyIsTwice() {
        Webhook own = target(request -> status(200));
        Webhook other = target(request -> status(200));
        feedFiles.put("products", bulk(own));
        // As a standard queue would hand it out.
        var ungrouped =
                new ReceivedMessage("sqs-a3", "receipt", change("a3", "changed").body(), Map.of());

        BatchResult outcome = deliver(
                other,
                change("a1", "new"),
                change("a2", "changed"),
                change("b1", "new"),
                ungrouped,
                new ReceivedMessage(
                        "x", "receipt", change("x1", "new").body().replace("products", "orders"), Map.of()));

        assertThat(outcome.left()).isEmpty();
        assertThat(own.accepted()).containsExactly("[\"a1\",\"b1\"]", "[\"a2\"]", "[\"a3\"]");
        assertThat(sent(other)).containsExactly("x1");
    }

    @Test
    void aRefusedRecordIsMarkedAndItsReasonStaysOutOfTheLog() {
        Webhook own = target(request -> request.body().contains("b1") ? Reply.json(422, "bad colour") : status(200));
        feedFiles.put("products", bulk(own));

        BatchResult outcome = deliver(own, change("a1", "new"), change("b1", "new"), change("b2", "changed"));

        assertThat(outcome.left()).isEmpty();
        assertThat(marked).containsExactly("b");
        assertThat(outcome.problems())
                .containsExactly("message b1 of feed products is marked for the next run to send: 127.0.0.1: HTTP 422");
        assertThat(emulators.drainMessages(deadLetters))
                .singleElement()
                .satisfies(letter -> assertThat(
                                letter.messageAttributes().get("Reason").stringValue())
                        .endsWith("HTTP 422: bad colour"));
    }

    @Test
    void aRefusalStaysUntilItsMarkIsStored() {
        Webhook own = target(request -> status(422));
        feedFiles.put("products", bulk(own));
        marker = (feed, view, keys) -> {
            throw DeltagateException.busy("a run holds the shard");
        };

        assertThat(deliver(own, change("a1", "new")).left()).hasSize(1);
        assertThat(emulators.drain(deadLetters)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"key: [", "views: {renamed: {target: {url: 'http://127.0.0.1:9', upsert: {method: POST}}}}"})
    void aMessageWhoseFeedFileDoesNotSayGoesToNoOtherTarget(String feedFile) {
        Webhook other = target(request -> status(200));
        feedFiles.put("products", feedFile);

        assertThat(deliver(other, change("a1", "new")).problems())
                .singleElement()
                .asString()
                .startsWith("message a1 of feed products stays");
        assertThat(other.requests()).isEmpty();
    }

    private static String bulk(Webhook target) {
        return "{key: [sku], target: {url: '" + target.url()
                + "', upsert: {method: POST, batch: 9, item: record.v, results: all-or-nothing}}}";
    }

    /** The id's first letter is the key. */
    private static ReceivedMessage change(String id, String op) {
        String body = """
{"version":1,"id":"%s","feed":"products","view":"default","op":"%s","key":{"sku":"%s"},"sequence":7,"record":{"v":"%1$s"}}""".formatted(id, op, id.charAt(0));
        return new ReceivedMessage("sqs-" + id, "receipt", body, letter(id).attributes());
    }

    private EnvelopeTarget envelopes(String url) {
        return senders.envelopes(
                new EnvelopeTarget.Options(url, "100", "Authorization", parameter),
                variables,
                new SsmParameters(aws)::read);
    }

    private Webhook target(Function<Webhook.Request, Reply> script) {
        var target = new Webhook(script);
        targets.add(target);
        return target;
    }

    private BatchResult deliver(Webhook target, ReceivedMessage... letters) {
        Feeds feeds = name -> FeedFile.parse(
                name,
                Optional.ofNullable(feedFiles.get(name)).orElseThrow(() -> DeltagateException.notFound("no feed")));
        return new BatchSender(
                        aws,
                        new Destinations(feeds, senders, envelopes(target.url()), clock),
                        marker,
                        Optional.of(new SqsConsumer(aws, deadLetters)))
                .deliver(List.of(letters), clock.now() + 60_000);
    }

    private static List<String> sent(Webhook target) {
        return target.requests().stream()
                .map(request -> request.headers().get("Idempotency-Key"))
                .toList();
    }

    private ReceivedMessage old(String id) {
        return letter(
                id,
                Map.of(
                        "SentTimestamp",
                        Long.toString(
                                clock.now() - Duration.ofHours(13 * 24 + 1).toMillis())));
    }

    private static ReceivedMessage letter(String id) {
        return letter(id, Map.of());
    }

    /** The id's first letter is the group. */
    private static ReceivedMessage letter(String id, Map<String, String> more) {
        var attributes = new HashMap<>(more);
        attributes.put("MessageGroupId", id.substring(0, 1));
        return new ReceivedMessage("sqs-" + id, "receipt", "{\"id\":\"" + id + "\",\"feed\":\"products\"}", attributes);
    }
}
