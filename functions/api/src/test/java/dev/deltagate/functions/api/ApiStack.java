package dev.deltagate.functions.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.LambdaContext;
import dev.deltagate.emulators.Proxy;
import dev.deltagate.functions.common.Wiring;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A stack on the emulators with one feed, "contacts". It keeps what is logged meanwhile. */
final class ApiStack implements AutoCloseable {
    static final Emulators EMULATORS = Emulators.get();

    final String queue = EMULATORS.newFifoQueue();
    final Map<String, String> variables = new HashMap<>();
    final Wiring wiring;

    private final PrintStream out = System.out;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    ApiStack(String feedFile, Proxy... proxies) {
        variables.putAll(EMULATORS.environment(proxies));
        variables.put("DELTAGATE_TABLE", EMULATORS.newTable());
        variables.put("DELTAGATE_DATA", EMULATORS.newBucket());
        variables.put("DELTAGATE_QUEUE", queue);
        wiring = new Wiring(new AwsClients(variables, new DeadlineScheduler()), variables);
        wiring.feeds().upload("contacts", feedFile);
        System.setOut(new PrintStream(log, true, UTF_8));
    }

    /** One more instance of the function, with a cache of its own. */
    Instance instance() {
        return new Instance(new ApiHandler(new Wiring(wiring.aws(), variables, 1 << 20)));
    }

    List<Map<String, Object>> messages() {
        return EMULATORS.drain(queue).stream().map(Json::readMap).toList();
    }

    String log() {
        return log.toString(UTF_8);
    }

    @Override
    public void close() {
        System.setOut(out);
        wiring.aws().close();
    }

    static String sample(String name) throws IOException {
        return Files.readString(Path.of(System.getProperty("deltagate.root"), "events", "api-" + name + ".json"));
    }

    /** Takes JSON with single quotes. */
    static String event(String route, String json) {
        return event(route, Map.of("content-type", "application/json"), json.replace('\'', '"'));
    }

    static String event(String route, Map<String, String> headers, String body) {
        return Json.write(Map.of(
                "version",
                "2.0",
                "rawPath",
                "/feeds/contacts/" + route,
                "requestContext",
                Map.of("stage", "$default", "http", Map.of("method", "POST")),
                "headers",
                headers,
                "body",
                body));
    }

    record Instance(ApiHandler handler) {
        Result post(String route, String json) {
            return invoke(event(route, json));
        }

        Result invoke(String event) {
            return invoke(event, Duration.ofSeconds(29));
        }

        Result invoke(String event, Duration timeout) {
            var result = new ByteArrayOutputStream();
            try {
                handler.handleRequest(
                        new ByteArrayInputStream(event.getBytes(UTF_8)), result, new LambdaContext(timeout));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return Result.of(result.toString(UTF_8));
        }
    }

    record Result(int status, Map<?, ?> headers, String body) {
        static Result of(String json) {
            Map<String, Object> result = Json.readMap(json);
            assertThat(result).containsEntry("isBase64Encoded", false);
            return new Result(
                    (int) result.get("statusCode"), (Map<?, ?>) result.get("headers"), (String) result.get("body"));
        }

        String ok() {
            assertThat(status).as(body).isEqualTo(200);
            return body;
        }

        /** One member of each record's mark, where it has it. */
        List<String> marks(String member) {
            return ((List<?>) Json.readMap(ok()).get("records"))
                    .stream()
                            .map(record -> (Map<?, ?>) ((Map<?, ?>) record).get("views"))
                            .map(views -> (String) ((Map<?, ?>) views.get("default")).get(member))
                            .filter(Objects::nonNull)
                            .toList();
        }

        List<String> verdicts() {
            return marks("verdict");
        }
    }
}
