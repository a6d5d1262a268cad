package dev.deltagate.aws.sqs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName.MESSAGE_DEDUPLICATION_ID;
import static software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName.MESSAGE_GROUP_ID;

import dev.deltagate.aws.Wire;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.Proxy;
import dev.deltagate.emulators.Reply;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SqsSinkTest extends Wire {
    private static final String SEND = "SendMessageBatch";

    private final String queue = emulators.newFifoQueue();
    private final SqsSinks sinks = new SqsSinks(aws, null);

    private static List<Message> messages(int count) {
        return IntStream.range(0, count).mapToObj(i -> message(i, "é😀 " + i)).toList();
    }

    private static List<String> bodies(int count) {
        return IntStream.range(0, count).mapToObj(i -> "é😀 " + i).toList();
    }

    private static Reply failedEntry(String code) {
        return Reply.json(200, """
                {"Failed":[{"Id":"0","SenderFault":true,"Code":"%s","Message":"secret"}]}""".formatted(code));
    }

    @Test
    void fillsFifoBatchesAndGivesEachMessageItsIds() {
        assertThat(sinks.get(queue).send(messages(25), LEASED)).containsOnly(Answer.ACCEPTED);

        assertThat(sqs.count(SEND)).isEqualTo(3);
        assertThat(emulators.drainMessages(queue)).hasSize(25).allSatisfy(received -> {
            String number = received.body().replace("é😀 ", "");
            assertThat(received.attributes())
                    .containsEntry(MESSAGE_DEDUPLICATION_ID, "a" + number)
                    .containsEntry(MESSAGE_GROUP_ID, "b" + number);
        });
        assertThat(aws.meter().mark().sqsRequests()).isEqualTo(4);
        assertThat(aws.meter().mark().usd()).isCloseTo(4 * 0.5e-6, within(1e-12));
    }

    @Test
    void givesAStandardQueueNeitherId() {
        String standard = emulators.newStandardQueue();
        sqs.hook(call -> call.text().matches(".*Message(Group|Deduplication)Id.*")
                ? call.error(400, "UnsupportedOperation")
                : call.forward());
        sinks.get(standard).send(messages(12), LEASED);
        assertThat(emulators.drain(standard)).containsExactlyInAnyOrderElementsOf(bodies(12));
    }

    @Test
    void packsOneEntryOfAGroupToABatch() {
        var messages = messages(40).stream()
                .map(it -> new Message(it.id(), "g" + it.id().charAt(it.id().length() - 1), it.body()))
                .sorted((a, b) -> a.group().compareTo(b.group()))
                .toList();
        assertThat(SqsBatches.pack(messages, true, message -> 1))
                .hasSize(4)
                .allSatisfy(batch ->
                        assertThat(batch).extracting(Message::group).hasSize(10).doesNotHaveDuplicates());
    }

    @Test
    void packsByBytesUpToTheVeryLimit() {
        String half = "é".repeat(SqsQueue.MOST_BYTES / 4);
        var messages = List.of(message(1, half), message(2, half), message(3, "x"), message(4, half + half));

        assertThat(sinks.get(queue).send(messages, LEASED)).containsOnly(Answer.ACCEPTED);
        assertThat(sqs.count(SEND)).isEqualTo(3);
        assertThat(emulators.drain(queue)).hasSize(4);
        assertThat(aws.meter().mark().usd()).as("each 64 KB is a request").isGreaterThan(32 * 0.5e-6);
    }

    @ParameterizedTest
    @EnumSource
    void aFifoQueueGetsEachMessageOnceDespiteFaults(Fault fault) {
        sqs.failNext(SEND, 3, fault);
        assertThat(sinks.get(queue).send(messages(25), LEASED)).containsOnly(Answer.ACCEPTED);
        assertThat(sqs.faults()).isEqualTo(3);
        assertThat(emulators.drain(queue)).containsExactlyInAnyOrderElementsOf(bodies(25));
    }

    @Test
    void failsRatherThanForgetAnEntryThatIsNeverAccepted() {
        MessageSink sink = sinks.get(queue);
        sqs.hook(call -> Reply.json(200, "{}"));
        assertFails(Kind.UNAVAILABLE, () -> sink.send(messages(1), LEASED));
    }

    @Test
    void refusesAnEntryThatIsTheSendersFault() {
        MessageSink sink = sinks.get(queue);
        sqs.hook(call -> call.text().contains("\"a0\"") ? failedEntry("InvalidMessageContents") : call.forward());

        assertThat(sink.send(messages(3), LEASED))
                .containsExactly(
                        Answer.refused("queue " + queue + " refused it: InvalidMessageContents"),
                        Answer.ACCEPTED,
                        Answer.ACCEPTED);
        assertThat(emulators.drain(queue))
                .containsExactlyInAnyOrderElementsOf(bodies(3).subList(1, 3));
    }

    @Test
    void blamesNoMessageForThrottlingOrAPermission() {
        MessageSink sink = sinks.get(queue);
        var first = new AtomicBoolean(true);
        sqs.hook(call -> first.getAndSet(false) ? failedEntry("KMS.ThrottlingException") : call.forward());
        assertThat(sink.send(messages(1), LEASED)).containsOnly(Answer.ACCEPTED);
        assertThat(emulators.drain(queue)).hasSize(1);

        sqs.hook(call -> failedEntry("KMS.AccessDeniedException"));
        assertFails(Kind.SETUP, () -> sink.send(messages(1), LEASED)).hasMessageNotContaining("secret");
    }

    @Test
    void aMessageThatFailsItsWholeBatchBlocksNoOther() {
        sqs.hook(call -> call.text().contains("\"a4\"") ? call.error(400, "InvalidParameterValue") : call.forward());
        List<Answer> answers = sinks.get(queue).send(messages(12), LEASED);
        assertThat(IntStream.range(0, 12).filter(index -> !answers.get(index).equals(Answer.ACCEPTED)))
                .containsExactly(4);
        assertThat(emulators.drain(queue)).hasSize(11);
    }

    @Test
    void refusesAnOversizedMessageWithoutABucket() {
        var messages = List.of(message(1, "x".repeat(SqsQueue.MOST_BYTES + 1)), message(2, "small"));
        assertThat(sinks.get(queue).send(messages, LEASED))
                .satisfiesExactly(
                        refusal -> assertThat(refusal.reason()).contains("1048577 bytes"),
                        other -> assertThat(other).isEqualTo(Answer.ACCEPTED));
        assertThat(emulators.drain(queue)).containsExactly("small");
    }

    @Test
    void pointsToAMessageThatIsOverTheQueuesOwnLimit() {
        String bucket = emulators.newBucket();
        sqs.hook(call -> call.action().equals(SEND)
                ? call.forward()
                : Reply.json(200, "{\"Attributes\":{\"MaximumMessageSize\":\"1024\"}}"));
        String body = "é".repeat(513);
        new SqsSinks(aws, new S3Uri(bucket, "payloads/")).get(queue).send(List.of(message(1, body)), LEASED);

        var received = emulators.drainMessages(queue).get(0);
        var pointer = Pattern.compile(Pattern.quote("[\"software.amazon.payloadoffloading.PayloadS3Pointer\","
                                + "{\"s3BucketName\":\"" + bucket + "\",\"s3Key\":\"")
                        + "(payloads/[^\"]+)\"}]")
                .matcher(received.body());
        assertThat(pointer.matches()).as(received.body()).isTrue();
        assertThat(new S3Objects(aws).text(new S3Uri(bucket, pointer.group(1)))).contains(body);
        var size = received.messageAttributes().get("ExtendedPayloadSize");
        assertThat(List.of(size.dataType(), size.stringValue())).containsExactly("Number", "1026");
    }

    @Test
    void sendsNothingOnceTheLeaseIsLost() {
        var lost = new IllegalStateException();
        assertThatThrownBy(() -> sinks.get(queue).send(messages(30), () -> {
                    throw lost;
                }))
                .isSameAs(lost);
        assertThat(sqs.count(SEND)).isZero();
    }

    @Test
    void checksAQueueOnceAndNamesAMissingOne() {
        assertThat(sinks.get(queue)).isSameAs(sinks.get(queue));
        assertThat(sqs.requests()).isEqualTo(1);

        String missing = queue.replace("queue-", "missing-");
        assertFails(Kind.SETUP, () -> sinks.get(missing)).hasMessageContaining(missing + " does not exist");
        assertFails(Kind.SETUP, () -> sinks.get("changes.fifo")).hasMessageContaining("not a queue URL");
    }

    @Test
    void sendsToTheConfiguredEndpointWhateverHostTheUrlNames() {
        try (Proxy decoy = emulators.sqsProxy()) {
            sinks.get(decoy.endpoint() + URI.create(queue).getPath()).send(messages(1), LEASED);
            assertThat(decoy.requests()).isZero();
        }
        assertThat(emulators.drain(queue)).hasSize(1);
    }

    @Test
    void doesNotMistakeANamesakeForAQueueInAnotherRegion() {
        String path = URI.create(queue).getPath();
        assertThat(sinks.get("https://sqs.us-east-1.invalid" + path)).isNotNull();
        assertFails(Kind.SETUP, () -> sinks.get("https://sqs.eu-west-1.invalid" + path))
                .hasMessageContaining("is in eu-west-1");
    }

    @Test
    void routesEachViewToItsOwnQueueOrTheDefault() {
        String own = emulators.newStandardQueue();
        var feed = FeedFile.parse("feed", "views: {a: {queue: '%1$s', rejects-queue: '%1$s'}, b: {}}".formatted(own));
        var outputs = new QueueOutputs(sinks, queue);

        assertThat(outputs.changes(feed.view("a"))).isSameAs(sinks.get(own));
        assertThat(outputs.rejects(feed.view("a"))).isSameAs(sinks.get(own));
        assertThat(outputs.duplicates(feed.view("a"))).isNull();
        assertThat(outputs.changes(feed.view("b"))).isSameAs(sinks.get(queue));
        assertFails(Kind.SETUP, () -> new QueueOutputs(sinks, null).changes(feed.view("b")));
    }
}
