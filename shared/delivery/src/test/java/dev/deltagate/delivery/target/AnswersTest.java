package dev.deltagate.delivery.target;

import static dev.deltagate.delivery.target.Outcome.Kind.ACCEPTED;
import static dev.deltagate.delivery.target.Outcome.Kind.FAILED;
import static dev.deltagate.delivery.target.Outcome.Kind.REFUSED;
import static dev.deltagate.emulators.Webhook.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.emulators.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the target's answers make of each record. */
class AnswersTest extends TargetRig {
    private static final String BULK = "upsert: {method: POST, batch: 9, item: key.sku, results: %s}";
    private static final String BY_POSITION =
            BULK.formatted("{list: response, failed: '!result.ok', retry: 'has(result.busy)', reason: result.why}");
    private static final String BY_KEY = BULK.formatted("{list: response.errors, key: result.id}");
    private static final String WHOLE = BULK.formatted("all-or-nothing");

    @Test
    void resultsGoByPositionAndOnlyWhatWasPutOffIsSentAgain() {
        script = request -> Reply.json(200, request.number() > 1 ? "[{\"ok\":true}]" : """
[{"ok": true}, {"ok": false, "why": "too\\nlong"}, {"ok": false, "busy": 1}, {"ok": false}]""");

        List<Outcome> outcomes = send(BY_POSITION, upserts("A", "B", "C", "D"));

        assertThat(outcomes).extracting(Outcome::kind).containsExactly(ACCEPTED, REFUSED, ACCEPTED, REFUSED);
        assertThat(outcomes.get(1).explanation()).isEqualTo("127.0.0.1: refused: too long");
        assertThat(server.requests().get(1).body()).isEqualTo("[\"C\"]");
    }

    @Test
    void resultsGoByKeyAsOnTheCommandLine() {
        viewSettings = "key: [sku]\nnormalize: {sku: [lowercase]}";
        script = request -> Reply.json(207, "{\"errors\": [{\"id\": \"B\"}, {\"id\": 7}]}");

        assertThat(kinds(BY_KEY, upserts("a", "b", "7"))).containsExactly(ACCEPTED, REFUSED, REFUSED);
    }

    @Test
    void resultsMayComeAsJsonLines() {
        script = request -> Reply.json(
                200, request.body().replaceAll("\"A\"", "{\"ok\":true}").replaceAll("\"B\"", "{\"ok\":false}"));
        String target =
                "upsert: {method: POST, batch: 2, encoding: ndjson, item: key.sku, results: {list: response, failed: '!result.ok'}}";

        assertThat(kinds(target, upserts("A", "B", "A"))).containsExactly(ACCEPTED, REFUSED, ACCEPTED);
    }

    @Test
    void aLoneRecordCanBeRefusedInsideA200() {
        script = request -> Reply.json(200, "{\"errors\": [\"no\"]}");

        assertThat(kinds("upsert: {method: POST, results: {failed: 'size(result.errors) > 0'}}", upsert("A")))
                .containsExactly(REFUSED);
    }

    static Stream<Arguments> doubtfulAnswers() {
        return Stream.of(
                Arguments.of(BY_POSITION, Reply.json(200, "[{\"ok\":true}]"), "1 results for 2 records"),
                Arguments.of(
                        BY_POSITION,
                        Reply.json(200, "[{\"ok\":true},{\"ok\":\"private\"}]"),
                        "results.failed does not fit"),
                Arguments.of(BY_POSITION, Reply.json(200, "<html>private"), "not JSON"),
                Arguments.of(BY_POSITION, Reply.json(200, ""), "not JSON"),
                Arguments.of(BY_POSITION, Reply.json(200, "[".repeat(100_000)), "not JSON"),
                Arguments.of(
                        BY_KEY,
                        Reply.json(200, "{\"errors\":[{\"id\":\"private\"}]}"),
                        "key that was not in the request"),
                Arguments.of(BY_KEY, Reply.json(200, "{\"errors\":null}"), "gives no list"),
                Arguments.of(WHOLE, Reply.json(207, "private"), "HTTP 207"),
                Arguments.of(WHOLE, Reply.json(200, "private").cut(3), "no answer"),
                Arguments.of(WHOLE, Reply.json(200, " ".repeat(17 << 20)), "16 MiB"),
                Arguments.of(WHOLE, status(404), "check the URL"),
                Arguments.of(WHOLE, status(307, Map.of("Location", "/elsewhere")), "redirects"),
                Arguments.of(WHOLE, Reply.json(500, "private"), "HTTP 500"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("doubtfulAnswers")
    void anAnswerThatLeavesDoubtAcceptsNothing(String target, Reply reply, String reason) {
        script = request -> reply;

        assertThat(send(target, upserts("A", "B"))).hasSize(2).allSatisfy(outcome -> {
            assertThat(outcome.kind()).isEqualTo(FAILED);
            assertThat(outcome.reason()).contains(reason).doesNotContain("private");
        });
    }

    @Test
    void anEndlessAnswerIsGivenUp() {
        // It promises more than it sends, and keeps the connection open.
        script = request -> request.number() == 1 ? status(200, Map.of("Content-Length", "9")) : status(422);

        assertThat(kinds(PUT, upsert("A"))).containsExactly(REFUSED);
    }

    @Test
    void aRefusedBatchIsSplitUntilTheCulpritsAreFound() {
        script = request -> request.body().contains("X") ? Reply.json(409, "taken") : status(201);

        assertThat(kinds(WHOLE, upserts("A", "B", "X", "C", "D", "E", "F", "G")))
                .containsExactly(ACCEPTED, ACCEPTED, REFUSED, ACCEPTED, ACCEPTED, ACCEPTED, ACCEPTED, ACCEPTED);
        assertThat(server.requests()).hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {404, 410})
    void aDeleteOfWhatIsGoneIsDone(int gone) {
        script = request -> status(gone);

        assertThat(kinds(PUT, delete("A"), upsert("B"))).containsExactly(ACCEPTED, REFUSED);
        assertThat(kinds("upsert: {method: POST}\n" + BY_KEY.replace("upsert", "delete"), delete("A")))
                .containsExactly(FAILED);
    }

    @Test
    void throttlingIsWaitedOutAndCostsNoTries() {
        script = request -> request.number() == 1
                ? status(503, Map.of("Retry-After", "600"))
                : request.number() < 10 ? Reply.json(403, "[{\"code\":\"LIMIT\"}]") : status(204);

        assertThat(kinds("throttled: response[0].code == 'LIMIT'\n" + PUT, upsert("A")))
                .containsExactly(ACCEPTED);
        assertThat(clock.slept()).isGreaterThan(600_000);
        assertThat(notices).first().isEqualTo("127.0.0.1: HTTP 503; waiting 600 s");
    }

    @Test
    void aTargetThatIsDownIsNotOfferedEveryRecord() {
        script = request -> status(request.number() == 1 ? 200 : 500);

        assertThat(kinds("concurrency: 1\n" + PUT, upserts("A", "B", "C", "D", "E", "F")))
                .containsExactly(ACCEPTED, FAILED, FAILED, FAILED, FAILED, FAILED);
        assertThat(requests()).noneMatch(request -> request.contains("/E"));
    }

    @Test
    void aRecordThatCrashesAWorkingTargetIsRefused() {
        var failedTwice = new CountDownLatch(2);
        var othersDone = new CountDownLatch(3);
        script = request -> {
            // B starts after X first fails, and is answered before X is given up.
            if (!request.path().endsWith("X")) {
                await(failedTwice);
                othersDone.countDown();
                return status(200);
            }
            failedTwice.countDown();
            if (failedTwice.getCount() == 0) {
                await(othersDone);
            }
            return status(500);
        };

        assertThat(kinds("concurrency: 2\n" + PUT, upserts("X", "A", "B", "C")))
                .containsExactly(REFUSED, ACCEPTED, ACCEPTED, ACCEPTED);
    }

    @Test
    void aRequestThatHangsHoldsUpNoOther() {
        var others = new CountDownLatch(20);
        script = request -> {
            if (request.path().endsWith("/0")) {
                await(others);
            }
            others.countDown();
            return status(200);
        };

        assertThat(kinds(
                        "rate: 5\n" + PUT,
                        upserts(IntStream.range(0, 21)
                                .mapToObj(Integer::toString)
                                .toArray(String[]::new))))
                .containsOnly(ACCEPTED);
        assertThat(server.accepted()).hasSize(21);
    }

    @Test
    void aLostLeaseEndsTheCallBeforeItsNextRequest() {
        MappedTarget target = targets.of(view(PUT));

        assertThatThrownBy(() -> target.deliver(List.of(upsert("A")), patience, () -> {
                    throw DeltagateException.unavailable("lost the lease", null);
                }))
                .hasMessage("lost the lease");
        assertThat(requests()).isEmpty();
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
