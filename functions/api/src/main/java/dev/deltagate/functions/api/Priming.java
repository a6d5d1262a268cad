package dev.deltagate.functions.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.api.Api;
import dev.deltagate.api.Host;
import dev.deltagate.api.Response;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.scratch.BlankLedger;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.spool.Spool;
import java.util.Map;

/**
 * Runs what requests will run, so that a SnapStart snapshot holds it loaded. It opens no socket, and uses an engine and
 * clients of its own, so the snapshot holds none of their ids or credentials.
 */
final class Priming implements Host {
    private static final int ROUNDS = 20;
    private static final String FEED = """
            preconditions: ['record.name != ""']
            views:
              changes: {key: [sku], ttl: 30d, track-fields: true, normalize: {name: [trim]}}
              orders: {dedupe: {window: 30m}}
            """;
    private static final Map<String, String> PAGES = Map.of(
            "application/json", "[{\"sku\":1,\"name\":\"Hose\"},{\"sku\":1,\"name\":\"Hose\"}]",
            "application/x-ndjson", "{\"sku\":1,\"name\":\"Hose\"}\n",
            "text/csv", "sku,name\n1,Hose\n");

    private Priming() {}

    static void run() {
        Feed feed = FeedFile.parse("priming", FEED);
        var api = new Api(new Engine(new BlankLedger(), new SystemScheduler(), 1 << 20), name -> feed, new Priming());
        for (int round = 0; round < ROUNDS; round++) {
            PAGES.forEach((type, page) -> post(api, "records", type, page));
            PAGES.forEach((type, page) -> post(api, "check", type, page));
            post(api, "commit", "application/json", "{\"tokens\":[]}");
        }
        CannedCalls.make();
    }

    private static void post(Api api, String route, String type, String body) {
        String path = "/feeds/priming/" + route;
        var headers = Map.of("Content-Type", type);
        String event = Json.write(Map.of("httpMethod", "POST", "path", path, "headers", headers, "body", body));
        Gateway.result(api.handle(Gateway.request(event.getBytes(UTF_8)), Resources.NO_DEADLINE));
    }

    @Override
    public Resources resources(Spool spool) {
        return Resources.of(Outputs.NONE, spool).metered(() -> Usage.NONE);
    }

    /** A build that cannot answer these fails its deployment, and not its callers. */
    @Override
    public void answered(String route, String feed, Response response) {
        if (response.status() != 200) {
            throw new IllegalStateException("priming failed: " + response.body());
        }
    }
}
