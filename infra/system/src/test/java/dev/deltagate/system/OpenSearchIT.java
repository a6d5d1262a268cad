package dev.deltagate.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** events/targets/opensearch.yaml against a real OpenSearch, which infra/with-opensearch provides. */
@EnabledIfEnvironmentVariable(named = OpenSearchIT.PORT, matches = "\\d+")
class OpenSearchIT {
    static final String PORT = "DELTAGATE_OPENSEARCH_PORT";

    private static final int ROWS = Integer.getInteger("deltagate.rows", 100_000);
    private static final Map<String, String> SECRET = Map.of("DELTAGATE_SECRET_OPENSEARCH", "test:test");
    private static final String BAD = "P77";
    private static final String REASON = "failed to parse field [stock]";

    private final HttpClient http = HttpClient.newHttpClient();
    private final String origin = "http://127.0.0.1:" + System.getenv(PORT);
    private final String index = "/" + UUID.randomUUID();
    private final String feed = Template.read("events/targets/opensearch.yaml")
            .replace("https://search.example.com", origin)
            .replace("/products", index);

    /** The export, as name, price and stock by sku. */
    private final Map<String, List<String>> source = new LinkedHashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void createTheIndex() throws Exception {
        call("PUT", index, "{\"mappings\": {\"properties\": {\"stock\": {\"type\": \"integer\"}}}}");
    }

    @Test
    void aRunWritesToItDirectly() throws Exception {
        Files.writeString(folder.resolve("products.yaml"), feed);

        dayOne();
        run(0);
        dayTwo();
        assertThat(run(4)).contains(REASON);
        assertThat(folder.resolve("rejects.jsonl")).content().hasLineCount(1).contains(BAD, REASON);
        assertThat(indexed().get(BAD)).isEqualTo(row(77, "1.50"));
        // Unmended, it is offered again.
        run(4);
        mend();
        run(0);

        assertThat(indexed()).isEqualTo(source);
    }

    @Test
    void anUploadReachesItThroughTheQueueAndThePackagedFunction() throws Exception {
        try (var stack = new PackagedStack(SECRET)) {
            stack.feed("products", feed);

            dayOne();
            stack.deliver("products/1.csv", csv());
            dayTwo();
            stack.deliver("products/2.csv", csv());
            assertThat(stack.takeDeadLetters()).singleElement().satisfies(letter -> {
                assertThat(letter.body()).contains(BAD);
                assertThat(letter.messageAttributes().get("Reason").stringValue())
                        .contains(REASON);
            });
            // Unmended, it is offered again.
            stack.deliver("products/3.csv", csv());
            assertThat(stack.takeDeadLetters()).hasSize(1);
            mend();
            stack.deliver("products/4.csv", csv());

            assertThat(indexed()).isEqualTo(source);
            assertThat(stack.deliveryLog())
                    .contains("is marked for the next run")
                    .doesNotContain(BAD, "plenty", "test:test");
        }
    }

    private void dayOne() {
        IntStream.range(0, ROWS).forEach(n -> source.put("P" + n, row(n, "1.50")));
    }

    /** One row in a hundred changes, one goes and one comes. OpenSearch refuses one. */
    private void dayTwo() {
        for (int n = 0; n < ROWS; n += 100) {
            source.put("P" + n, row(n, "2.25"));
            source.remove("P" + (n + 1));
            source.put("new/" + n, row(n, "3.75"));
        }
        source.put(BAD, List.of("Hose", "1.50", "plenty"));
    }

    private void mend() {
        source.put(BAD, List.of("Hose", "1.50", "12"));
    }

    private static List<String> row(int n, String price) {
        return List.of("Größe " + n, price, Integer.toString(n % 500));
    }

    private String csv() {
        String now = Instant.now().toString();
        return source.entrySet().stream()
                .map(row -> row.getKey() + "," + String.join(",", row.getValue()) + "," + now + "\n")
                .collect(Collectors.joining("", "sku,name,price,stock,exported_at\n", ""));
    }

    private String run(int status) throws Exception {
        Files.writeString(folder.resolve("export.csv"), csv());
        var command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Ddeltagate.cache=" + folder.resolve("cache"),
                        "-cp",
                        Template.ROOT.resolve("cli/target/lib") + "/*",
                        "dev.deltagate.cli.Main",
                        "run",
                        "products.yaml",
                        "export.csv",
                        "--rejects",
                        "rejects.jsonl")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        command.environment().putAll(SECRET);
        Process process = command.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isEqualTo(status);
        return said;
    }

    private Map<String, List<String>> indexed() throws Exception {
        call("POST", index + "/_refresh", "");
        var documents = new HashMap<String, List<String>>();
        Tree page = call("POST", index + "/_search?scroll=1m", "{\"size\": 10000, \"sort\": [\"_doc\"]}");
        while (!page.at("hits.hits").items().isEmpty()) {
            for (Tree hit : page.at("hits.hits").items()) {
                String price =
                        new BigDecimal(hit.text("_source.price")).setScale(2).toString();
                documents.put(hit.text("_id"), List.of(hit.text("_source.name"), price, hit.text("_source.stock")));
            }
            page = call(
                    "POST",
                    "/_search/scroll",
                    Json.write(Map.of("scroll", "1m", "scroll_id", page.text("_scroll_id"))));
        }
        return documents;
    }

    private Tree call(String method, String path, String body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(origin + path))
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(body));
        var response = http.send(request.build(), BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Deployment.parse(response.body());
    }
}
