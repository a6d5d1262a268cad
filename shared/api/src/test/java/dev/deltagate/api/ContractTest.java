package dev.deltagate.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.report.Report;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Brings about each status that the OpenAPI document lists for each route. */
class ContractTest {
    private static final String SNAPSHOT = "key: [id]\nsnapshot: true\nallow-pages: true";
    private static final Map<String, String> BODIES = Map.of(
            "records", "[{'id':'a','v':2}]",
            "check", "[{'id':'a','v':2}]",
            "explain", "{'key':'a','records':[{'id':'a','v':2}]}",
            "resend", "{'keys':['a']}",
            "release", "{}");

    private final Rig rig = new Rig(SNAPSHOT);
    private String feed = "items";
    private String query = "";
    private Map<String, String> headers = Rig.JSON;
    private String body;

    static List<String> outcomes() {
        return Contract.outcomes();
    }

    @Test
    void everyRouteIsDocumented() {
        assertThat(outcomes())
                .containsAll(
                        Arrays.stream(Route.values()).map(it -> it + " 200").toList());
    }

    @ParameterizedTest
    @MethodSource("outcomes")
    void answersAsDocumented(String outcome) {
        String route = outcome.substring(0, outcome.indexOf(' '));
        int status = Integer.parseInt(outcome.substring(route.length() + 1));
        Report applied = rig.runFile("id,v\na,1\n");
        String token = rig.post("check", "[{'id':'b'}]").tokens().get(0);
        body = BODIES.getOrDefault(route, "{'tokens':['" + token + "']}");

        arrange(route, status, applied);
        String path = "/feeds/" + feed + "/" + (route.equals("run") ? "runs/" + applied.run() : route) + query;
        String method = route.startsWith("run") ? "GET" : "POST";
        Response response = rig.call(
                        method, path, headers, body.replace('\'', '"').getBytes(UTF_8))
                .response();

        assertThat(response.status()).as(response::body).isEqualTo(status);
    }

    private void arrange(String route, int status, Report applied) {
        switch (status) {
            case 202 -> body = "{'run':'" + rig.runFile("id,v\n").run() + "'}";
            case 400 -> query = "?unknown=1";
            case 404 -> feed = "other";
            case 409 -> {
                rig.settings = "key: [v]";
                body = route.equals("release") ? "{'run':'" + applied.run() + "'}" : body;
            }
            case 413 -> {
                body = " ".repeat(Limits.PAGE_BYTES + 1);
                storeLongReports(applied);
            }
            case 415 -> headers = Map.of("Content-Type", "text/plain");
            case 500 -> rig.settings = "kye: [id]";
            case 503 -> rig.ledgerFailure = DeltagateException.unavailable("the table did not answer", null);
            default -> assertThat(status).isEqualTo(200);
        }
    }

    private void storeLongReports(Report like) {
        List<String> warnings = Collections.nCopies(100, "\"".repeat(1_000));
        for (int i = 0; i < 20; i++) {
            rig.engine
                    .runs()
                    .save(new Report(
                            like.feed(),
                            like.run() + i,
                            like.status(),
                            null,
                            warnings,
                            0,
                            0,
                            Map.of(),
                            like.mode(),
                            List.of(),
                            like.started(),
                            0,
                            null));
        }
    }
}
