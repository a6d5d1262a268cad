package dev.deltagate.cli;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.containing;
import static com.github.tomakehurst.wiremock.client.WireMock.delete;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.equalToJson;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.patch;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.put;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.MappingBuilder;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.stubbing.Scenario;
import dev.deltagate.cli.command.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The feed files in events/targets against stand-ins, which answer as each API's reference says. Each is told of a new
 * product A, a new product B that it refuses, and a deleted product C.
 */
class HostedTargetsTest extends Workspace {
    private final WireMockServer api =
            new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());

    @BeforeEach
    void startTheStandIn() {
        api.start();
    }

    @AfterEach
    void stopTheStandIn() {
        api.stop();
    }

    @Test
    void salesforce() throws IOException {
        api.stubFor(post("/services/oauth2/token")
                .withBasicAuth("your-consumer-key", "s3cret")
                .withRequestBody(equalTo("grant_type=client_credentials"))
                .willReturn(okJson("{\"access_token\": \"00D!token\", \"token_type\": \"Bearer\"}")));
        Function<String, MappingBuilder> collection =
                records -> patch(urlEqualTo("/services/data/v62.0/composite/sobjects/Product2/Sku__c"))
                        .withHeader("Authorization", equalTo("Bearer 00D!token"))
                        .withRequestBody(equalToJson("{\"allOrNone\": false, \"records\": [" + records + "]}"));
        String product = "{\"attributes\": {\"type\": \"Product2\"}, \"Sku__c\": \"%s\", %s}";
        String both = product.formatted("A", "\"Name\": \"Hose\", \"IsActive\": true") + ","
                + product.formatted("B", "\"Name\": \"Rake\", \"IsActive\": true");
        inTurn(
                () -> collection.apply(both),
                jsonResponse(
                        "[{\"errorCode\": \"REQUEST_LIMIT_EXCEEDED\", \"message\": \"TotalRequests Limit exceeded.\"}]",
                        403),
                okJson("""
[{"id": "01t1", "success": true, "errors": [], "created": true},
 {"success": false, "errors": [{"statusCode": "FIELD_CUSTOM_VALIDATION_EXCEPTION", "message": "No rakes"}]}]"""));
        api.stubFor(collection
                .apply(product.formatted("C", "\"IsActive\": false"))
                .willReturn(okJson("[{\"id\": \"01t3\", \"success\": true, \"errors\": []}]")));

        assertOnlyBStaysOwed("salesforce");
    }

    @Test
    void hubspot() throws IOException {
        Function<String, MappingBuilder> upsert = inputs -> authorised(post("/crm/v3/objects/products/batch/upsert"))
                .withRequestBody(equalToJson("{\"inputs\": [" + inputs + "]}"));
        String input =
                "{\"id\": \"%s\", \"idProperty\": \"hs_sku\", \"objectWriteTraceId\": \"%1$s\", \"properties\": {%s}}";
        String properties = "\"name\": \"%s\", \"price\": \"%s\", \"discontinued\": \"false\"";
        String both = input.formatted("A", properties.formatted("Hose", "9.50")) + ","
                + input.formatted("B", properties.formatted("Rake", "4.00"));
        inTurn(() -> upsert.apply(both), aResponse().withStatus(423), jsonResponse("""
{"status": "COMPLETE", "results": [{"id": "1", "objectWriteTraceId": "A"}], "numErrors": 1,
 "errors": [{"status": "error", "message": "No rakes", "context": {"objectWriteTraceId": ["B"]}}]}""", 207));
        api.stubFor(upsert.apply(input.formatted("C", "\"discontinued\": \"true\""))
                .willReturn(okJson("{\"status\": \"COMPLETE\", \"results\": [{\"id\": \"3\"}]}")));

        assertOnlyBStaysOwed("hubspot");
    }

    @Test
    void netsuite() throws IOException {
        String item = "/services/rest/record/v1/inventoryItem/eid:";
        inTurn(
                () -> authorised(put(item + "A"))
                        .withRequestBody(equalToJson("{\"itemId\": \"A\", \"displayName\": \"Hose\", \"cost\": 9.50}")),
                aResponse().withStatus(429),
                aResponse().withStatus(204));
        api.stubFor(authorised(put(item + "B"))
                .willReturn(jsonResponse(
                        "{\"status\": 400, \"o:errorDetails\": [{\"detail\": \"No rakes\", \"o:errorCode\": \"USER_ERROR\"}]}",
                        400)));
        api.stubFor(authorised(delete(item + "C")).willReturn(aResponse().withStatus(404)));

        assertOnlyBStaysOwed("netsuite");
    }

    @Test
    void postgrest() throws IOException {
        Supplier<MappingBuilder> upsert = () -> authorised(post("/products?on_conflict=sku"))
                .withHeader("Prefer", equalTo("resolution=merge-duplicates"));
        api.stubFor(upsert.get()
                .withRequestBody(containing("Rake"))
                .willReturn(jsonResponse("{\"code\": \"23514\", \"message\": \"No rakes\"}", 400)));
        api.stubFor(upsert.get()
                .withRequestBody(equalToJson("[{\"sku\": \"A\", \"name\": \"Hose\", \"price\": 9.50}]"))
                .willReturn(aResponse().withStatus(201)));
        api.stubFor(
                authorised(delete("/products?sku=eq.C")).willReturn(aResponse().withStatus(204)));

        assertOnlyBStaysOwed("postgrest");
    }

    private static MappingBuilder authorised(MappingBuilder request) {
        return request.withHeader("Authorization", equalTo("Bearer s3cret"));
    }

    private void inTurn(
            Supplier<MappingBuilder> request, ResponseDefinitionBuilder first, ResponseDefinitionBuilder then) {
        api.stubFor(request.get()
                .inScenario("turns")
                .whenScenarioStateIs(Scenario.STARTED)
                .willSetStateTo("later")
                .willReturn(first));
        api.stubFor(
                request.get().inScenario("turns").whenScenarioStateIs("later").willReturn(then));
    }

    private void assertOnlyBStaysOwed(String name) throws IOException {
        aws = Map.of("DELTAGATE_SECRET_" + name.toUpperCase(Locale.ROOT), "s3cret");
        String settings = Files.readString(ROOT.resolve("events/targets/" + name + ".yaml"));
        String feed = file(
                name + ".yaml",
                settings.replaceAll("https://[^/\\s]+", "http://127.0.0.1:" + api.port()) + "guard: {deleted: 100%}\n");
        String header = "sku,name,price,exported_at\n";
        cli("run", feed, file("monday.csv", header + "C,Twine,1.00,x\nD,Tray,2.00,x\n"), "--baseline")
                .expect(0);
        String tuesday = file("tuesday.csv", header + "A,Hose,9.50,y\nB,Rake,4.00,y\nD,Tray,2.00,y\n");

        cli("run", feed, tuesday, "--rejects", path("rejects")).expect(Exit.REFUSED);

        assertThat(api.findAllUnmatchedRequests()).isEmpty();
        assertThat(api.getAllServeEvents().stream()
                        .map(event -> event.getStubMapping().getId())
                        .distinct())
                .hasSameSizeAs(api.getStubMappings());
        assertThat(read("rejects")).hasLineCount(1).contains("No rakes");
        assertThat(cli("run", feed, tuesday, "--dry-run").sent())
                .singleElement()
                .asString()
                .endsWith(" B");
    }
}
