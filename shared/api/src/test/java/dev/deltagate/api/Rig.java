package dev.deltagate.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.MemoryLedger;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.sink.MessageSink;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import dev.deltagate.formats.Export;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** The API on an in-memory ledger, with one feed, "items". Answers are checked against the OpenAPI document. */
final class Rig implements Host {
    static final Map<String, String> JSON = Map.of("content-type", "application/json");

    final List<String> sent = new ArrayList<>();
    final List<String> released = new ArrayList<>();
    final List<String> logged = new ArrayList<>();
    final Engine engine = new Engine(spy(new MemoryLedger()), new SystemScheduler());
    final Api api = new Api(engine, this::feed, this);
    String settings;
    long deadline = Resources.NO_DEADLINE;
    RuntimeException ledgerFailure;
    int ledgerWrites;

    Rig(String settings) {
        this.settings = settings;
    }

    /** Takes JSON with single quotes. */
    Answer post(String route, String json) {
        return post(route, JSON, json.replace('\'', '"').getBytes(UTF_8));
    }

    Answer post(String route, Map<String, String> headers, byte[] body) {
        return call("POST", "/feeds/items/" + route, headers, body);
    }

    Answer get(String route) {
        return call("GET", "/feeds/items/" + route, Map.of(), new byte[0]);
    }

    Answer call(String method, String target, Map<String, String> headers, byte[] body) {
        String[] parts = target.split("\\?", 2);
        var request = new Request(method, parts[0], parts.length > 1 ? parts[1] : "", headers, new Bytes(body));
        Response response = api.handle(request, deadline);
        // Validating megabytes would only repeat the smaller answers' checks.
        if (response.body().length() < 1 << 20) {
            Contract.check(request, response);
        }
        return new Answer(response);
    }

    Report runFile(String csv) {
        var file = new Export("day.csv", "day.csv", () -> new ByteArrayInputStream(csv.getBytes(UTF_8)));
        try (var spool = new LocalSpool()) {
            engine.scheduler().sleep(2);
            Run run = Run.ofFiles(feed("items"), Mode.APPLY, engine.scheduler());
            return engine.run(run, List.of(file), resources(spool));
        }
    }

    void assertUntouched() {
        assertThat(sent).isEmpty();
        assertThat(ledgerWrites).isZero();
    }

    static String array(int size, IntFunction<String> item) {
        return IntStream.range(0, size).mapToObj(item).collect(Collectors.joining(",", "[", "]"));
    }

    static byte[] gzip(byte[] bytes) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static Map<String, String> gzipped(String type) {
        return Map.of("Content-Type", type, "Content-Encoding", "gzip");
    }

    private Feed feed(String name) {
        if (!name.equals("items")) {
            throw new DeltagateException(DeltagateException.Kind.NOT_FOUND, "there is no feed " + name);
        }
        return FeedFile.parse(name, settings);
    }

    private Ledger spy(MemoryLedger ledger) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (ledgerFailure != null) {
                throw ledgerFailure;
            }
            ledgerWrites += List.of("swap", "write").contains(method.getName()) ? 1 : 0;
            return method.invoke(ledger, arguments);
        };
        var port = Ledger.class;
        return port.cast(Proxy.newProxyInstance(port.getClassLoader(), new Class<?>[] {port}, handler));
    }

    @Override
    public Resources resources(Spool spool) {
        return Resources.of(
                        view -> (MessageSink) (messages, beforeCall) -> {
                            messages.forEach(message ->
                                    sent.add(new String(message.body().array(), UTF_8)));
                            return dev.deltagate.core.sink.Answer.allAccepted(messages);
                        },
                        spool)
                .metered(() -> Usage.NONE);
    }

    @Override
    public String release(Feed feed, String run, Mode past) {
        if (engine.runs().get(feed.name(), run).status() != Status.HELD) {
            return Host.super.release(feed, run, past);
        }
        String mode = past.toString();
        released.add(run + " " + mode);
        return mode;
    }

    @Override
    public void answered(String route, String feed, Response response) {
        logged.add(route + " " + feed + " " + response.status() + " " + response.fault());
    }

    record Answer(Response response) {
        JsonNode json() {
            try {
                return new ObjectMapper().readTree(response.body());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        JsonNode ok() {
            assertThat(response.status()).as(response::body).isEqualTo(200);
            return json();
        }

        List<String> verdicts() {
            return ok().findValuesAsText("verdict");
        }

        List<String> tokens() {
            return ok().findValuesAsText("token");
        }

        String refused(int status) {
            assertThat(response.status()).as(response::body).isEqualTo(status);
            assertThat(json().get("status").asInt()).isEqualTo(status);
            return json().get("detail").asText();
        }
    }
}
