package dev.deltagate.cli;

import static dev.deltagate.emulators.Webhook.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.RestApi;
import dev.deltagate.emulators.Webhook;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code run} with a target and no queue. */
class DirectTargetTest extends Workspace {
    private static final String REQUESTS =
            "upsert: {method: PUT, path: '/p/{sku}', item: '{\"qty\": int(record.qty)}'}, delete: {method: DELETE, path: '/p/{sku}'}";

    private volatile Function<Webhook.Request, Reply> script = request -> status(200);
    private final Webhook target = new Webhook(request -> script.apply(request));

    @BeforeEach
    void giveTheSecret() {
        aws = Map.of("DELTAGATE_SECRET_SHOP", "s3cret");
    }

    @AfterEach
    void stop() {
        target.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theReadmesExportReachesARealRestApi(boolean withTokens) throws Exception {
        try (var api = new RestApi()) {
            String url = api.origin()
                    + (withTokens
                            ? "/secure\n  auth: {oauth2: {token-url: '" + api.origin()
                                    + "/oauth/token', client-id: feeds, secret: SHOP}}"
                            : "");
            String feed = file(
                    "rest.yaml",
                    Files.readString(ROOT.resolve("events/targets/rest.yaml")).replace("http://127.0.0.1:3000", url));

            for (String day : List.of("day1.csv", "day2.csv")) {
                assertThat(cli(
                                        "run",
                                        feed,
                                        ROOT.resolve("events/products/" + day).toString())
                                .sent())
                        .isEmpty();
            }

            try (var products =
                    URI.create(api.origin() + "/products?_sort=id").toURL().openStream()) {
                assertThat((List<?>) Json.read(Object.class, new String(products.readAllBytes(), UTF_8)))
                        .map(product -> ((Map<?, ?>) product).get("id") + " " + ((Map<?, ?>) product).get("price"))
                        .containsExactly("P100 17.9", "P101 7.5", "P102 12", "P103 24.95", "P104 2.4", "P106 8.75");
            }
        }
    }

    @Test
    void aRefusedRecordIsListedAndOfferedAgain() throws IOException {
        script = request -> request.path().endsWith("B")
                ? Reply.json(422, "no such shelf for " + request.headers().get("Authorization"))
                : status(200);
        String export = file("day.csv", "sku,qty\nA,1\nB,2\nC,many\n");

        Result first = cli("run", feed(""), export, "--rejects", path("rejects"), "--report", path("report"))
                .expect(Exit.REFUSED);

        assertThat(first.err()).contains("2 changes refused and still owed", "line 3", "no such shelf");
        assertThat(read("rejects")).hasLineCount(2).contains("HTTP 422: no such shelf", "cannot be mapped");
        assertThat(read("report")).contains("\"refused\":2");
        assertThat(first.err() + read("rejects") + read("report")).doesNotContain("s3cret");

        script = request -> status(200);
        cli("run", feed(""), file("day.csv", "sku,qty\nA,1\nB,2\nC,3\n")).expect(0);
        assertThat(target.accepted()).containsExactlyInAnyOrder("{\"qty\":1}", "{\"qty\":2}", "{\"qty\":3}");
    }

    @Test
    void aRefusedCredentialStopsTheRunAndWhatWasAcceptedStaysStored() {
        script = request -> request.number() <= 2 ? status(200) : Reply.json(401, request.body());
        String export = file("day.csv", "sku,qty\nA,1\nB,2\nC,3\n");

        assertThat(cli("run", feed("concurrency: 1,"), export)
                        .expect(Exit.RETRY)
                        .err())
                .contains("HTTP 401 (check the credential), for line 4");

        assertThat(cli("run", feed(""), export, "--dry-run").sent())
                .singleElement()
                .asString()
                .endsWith(" C");
    }

    @Test
    void aDryRunShowsRequestsAndNeedsNoSecret() {
        aws = Map.of();

        Result result = cli("run", feed(""), file("day.csv", "sku,qty\nA/1,1\nB,many\n"), "--dry-run");

        assertThat(result.sent()).containsExactly("new A/1");
        assertThat(result.err())
                .contains(
                        "would send PUT " + target.origin() + "/p/A%2F1",
                        "Authorization: [from the secret SHOP]",
                        "{\"qty\":1}",
                        "cannot be mapped");
        assertThat(target.requests()).isEmpty();
    }

    @Test
    void nothingIsSentUnlessEveryViewsTargetIsRight() {
        String export = file("day.csv", "sku,qty\nA,1\n");
        String views =
                SNAPSHOT + "views: {first: {target: {url: '%s', %s}}, second: {target: {url: '%1$s', %2$s, %%s}}}";
        views = views.formatted(target.origin(), REQUESTS);

        assertThat(cli("run", file("items.yaml", views.formatted("auth: {bearer: CRM}")), export)
                        .expect(Exit.BAD_INPUT)
                        .err())
                .contains("DELTAGATE_SECRET_CRM");
        String wrong = file("items.yaml", views.formatted("throttled: 'status =='"));
        cli("run", wrong, export).refused(Exit.BAD_INPUT, "line 3", "views.second.target.throttled");
        cli("validate", wrong).refused(Exit.BAD_INPUT, "line 3", "views.second.target.throttled");

        assertThat(target.requests()).isEmpty();
    }

    @Test
    void outAndABaselineLeaveTheTargetAlone() throws IOException {
        cli("run", feed(""), file("day.csv", "sku,qty\nA,1\n"), "--baseline").expect(0);
        cli("run", feed(""), file("day.csv", "sku,qty\nA,2\n"), "--out", path("out"))
                .expect(0);

        assertThat(read("out")).hasLineCount(1);
        assertThat(target.requests()).isEmpty();
    }

    @Test
    void aFeedWithoutATargetLoadsNeitherCelNorTheHttpClient() throws Exception {
        ProcessBuilder command = child("128m", "run", file("plain.yaml", SNAPSHOT), file("day.csv", "sku\nA\n"));
        command.command().add(1, "-Xlog:class+load:file=classes");

        finish(start(command)).expect(0);

        assertThat(read("classes")).contains("dev.deltagate.core.Engine").doesNotContain("dev.cel.", "java.net.http.");
    }

    private String feed(String more) {
        return file(
                "items.yaml",
                SNAPSHOT + "target: {url: '" + target.origin() + "', auth: {bearer: SHOP}, " + more + REQUESTS + "}");
    }
}
