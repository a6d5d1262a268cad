package dev.deltagate.delivery.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.target.CelValues;
import dev.deltagate.delivery.target.http.Secrets;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Webhook;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A feed's target on a loopback server, with a clock that makes pauses free. */
abstract class TargetRig {
    static final String PUT = "upsert: {method: PUT, path: '/p/{sku}'}\ndelete: {method: DELETE, path: '/p/{sku}'}";

    final FakeClock clock = new FakeClock();
    final Map<String, String> variables = new HashMap<>();
    final Targets targets = new Targets(Secrets.inVariables(variables), clock, null, Duration.ofSeconds(2));

    volatile Function<Webhook.Request, Reply> script = request -> Webhook.status(200);
    final Webhook server = new Webhook(request -> script.apply(request));

    final List<String> notices = new CopyOnWriteArrayList<>();
    final Patience patience = Patience.ofRun(Long.MAX_VALUE, notices::add);

    String viewSettings = "key: [sku]";

    @AfterEach
    void stop() {
        server.close();
    }

    View view(String target) {
        return FeedFile.parse(
                        "items", viewSettings + "\ntarget:\n" + ("url: " + server.origin() + "\n" + target).indent(2))
                .views()
                .get(0);
    }

    List<Outcome> send(String target, Parcel... parcels) {
        return targets.of(view(target)).deliver(List.of(parcels), patience, () -> {});
    }

    List<Outcome.Kind> kinds(String target, Parcel... parcels) {
        return send(target, parcels).stream().map(Outcome::kind).toList();
    }

    /** "METHOD path body" for each request so far. */
    List<String> requests() {
        return server.requests().stream()
                .map(it -> (it.method() + " " + it.path() + " " + it.body()).stripTrailing())
                .toList();
    }

    static Parcel upsert(String sku) {
        return upsert(sku, Json.write(Map.of("sku", sku)));
    }

    @SuppressWarnings("unchecked")
    static Parcel upsert(String sku, String record) {
        return new Parcel("id1", Verdict.NEW, Map.of("sku", sku), 7, () ->
                (Map<String, ?>) CelValues.parse(record.getBytes(UTF_8)).get(0));
    }

    static Parcel[] upserts(String... skus) {
        return Stream.of(skus).map(TargetRig::upsert).toArray(Parcel[]::new);
    }

    static Parcel delete(String sku) {
        return new Parcel("id2", Verdict.DELETED, Map.of("sku", sku), 8, Map::of);
    }
}
