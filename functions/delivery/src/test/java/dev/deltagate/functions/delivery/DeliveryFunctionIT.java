package dev.deltagate.functions.delivery;

import static dev.deltagate.emulators.Webhook.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.LambdaRuntime;
import dev.deltagate.emulators.Webhook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;

/** The packaged jar, under the real runtime client. */
class DeliveryFunctionIT {
    private static final String NO_FAILURES = "{\"batchItemFailures\":[]}";

    private final Emulators emulators = Emulators.get();
    private final String table = emulators.newTable();
    private final String deadLetters = emulators.newFifoQueue();

    @Test
    void reportsAFailedGroupAndDeadLettersARefusal() throws IOException {
        String bucket = emulators.newBucket();
        String large = "{\"id\":\"large\",\"feed\":\"products\"}";
        emulators.s3().putObject(put -> put.bucket(bucket).key("payloads/large.json"), RequestBody.fromString(large));

        try (var target = new Webhook(
                        it -> status(it.body().contains("P1") ? 500 : it.body().contains("P2") ? 422 : 200));
                var function = start(target, "50")) {
            assertThat(function.invoke(event("sqs-changes.json")).body())
                    .contains("000000000001", "000000000003")
                    .doesNotContain("000000000002");
            assertThat(function.invoke(event("sqs-pointer.json").replace("data-bucket", bucket))
                            .body())
                    .isEqualTo(NO_FAILURES);

            assertThat(target.accepted()).containsExactly(large);
            assertThat(target.requests())
                    .allMatch(it -> "Bearer s3cret".equals(it.headers().get("Authorization")));
            assertThat(emulators.drain(deadLetters)).singleElement().asString().contains("P2");
            assertThat(function.log())
                    .contains("\"Refused\":1", "\"Delivered\":1", "HTTP 500", "\"function_request_id\"")
                    .doesNotContain("s3cret", "P1", "Rake");
            assertThat(function.log().lines()).allMatch(line -> line.startsWith("{"));
        }
    }

    @Test
    void simultaneousAndConsecutiveInvocationsShareOneRate() throws IOException {
        String event = event("sqs-changes.json");
        try (var target = new Webhook(request -> status(request.number() == 9 ? 429 : 200));
                var one = start(target, "4");
                var other = start(target, "4")) {
            var elsewhere = CompletableFuture.supplyAsync(() -> thrice(other, event));

            assertThat(thrice(one, event)).containsOnly(NO_FAILURES);
            assertThat(elsewhere.join()).containsOnly(NO_FAILURES);
            assertThat(target.accepted()).hasSize(18);
            assertThat(target.busiestSecond()).isLessThanOrEqualTo(4);
        }
    }

    private static List<String> thrice(LambdaRuntime function, String event) {
        return List.of(event, event, event).stream()
                .map(it -> function.invoke(it).body())
                .toList();
    }

    private LambdaRuntime start(Webhook target, String rate) {
        var variables = new HashMap<>(emulators.environment());
        variables.put("DELTAGATE_TABLE", table);
        variables.put("DELTAGATE_DATA", emulators.newBucket());
        variables.put("DELTAGATE_QUEUE", emulators.newFifoQueue());
        variables.put("DELTAGATE_DEAD_LETTERS", deadLetters);
        variables.put("DELTAGATE_DELIVERY_URL", target.url());
        variables.put("DELTAGATE_DELIVERY_RATE", rate);
        variables.put("DELTAGATE_DELIVERY_CREDENTIAL", "Bearer s3cret");
        variables.put("POWERTOOLS_LOG_LEVEL", "TRACE");
        return new LambdaRuntime(
                Path.of(System.getProperty("deltagate.jar")), DeliveryHandler.class.getName(), variables);
    }

    private static String event(String name) throws IOException {
        return Files.readString(Path.of(System.getProperty("deltagate.root"), "events", name));
    }
}
