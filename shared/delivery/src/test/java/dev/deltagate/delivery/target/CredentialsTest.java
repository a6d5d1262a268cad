package dev.deltagate.delivery.target;

import static dev.deltagate.delivery.target.Outcome.Kind.ACCEPTED;
import static dev.deltagate.delivery.target.Outcome.Kind.FAILED;
import static dev.deltagate.emulators.Webhook.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.feed.View;
import dev.deltagate.emulators.Reply;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest extends TargetRig {
    private final AtomicInteger tokens = new AtomicInteger();
    private final String oauth = "auth: {oauth2: {token-url: '" + server.origin()
            + "/token', client-id: 'my app', secret: CRM, scope: a b}}\n" + PUT;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
{bearer: SHOP} | Authorization | Bearer ann:s3/cret
{basic: SHOP} | Authorization | Basic YW5uOnMzL2NyZXQ=
{header: X-Key, secret: SHOP} | X-Key | ann:s3/cret
""")
    void aSecretGoesInItsHeaderAndIsNeverQuotedBack(String auth, String header, String value) {
        variables.put("DELTAGATE_SECRET_SHOP", "ann:s3/cret\n");
        script = request -> Reply.json(
                400,
                "you sent " + request.headers().get(header) + " or "
                        + request.headers().get(header).replace("/", "\\/"));

        Outcome outcome = send("auth: " + auth + "\n" + PUT, upsert("A")).get(0);

        assertThat(server.requests().get(0).headers()).containsEntry(header, value);
        assertThat(outcome.explanation()).contains("[secret]").doesNotContain("s3", "YW5u");
    }

    @Test
    void aMissingOrUnfitSecretStopsARunBeforeItSends() {
        View view = view("auth: {basic: SHOP}\n" + PUT);
        variables.put("SHOP", "ann:hunter2");
        assertThatThrownBy(() -> targets.sink(view, patience))
                .hasMessageContaining("set the variable DELTAGATE_SECRET_SHOP");

        variables.put("DELTAGATE_SECRET_SHOP", "hunter2");
        assertThatThrownBy(() -> targets.sink(view, patience))
                .hasMessageContaining("user:password")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aTokenIsRenewedBeforeItExpiresAndAfterA401() {
        variables.put("DELTAGATE_SECRET_CRM", "s&cret");
        script = request -> request.path().equals("/token")
                ? token()
                : status(request.path().endsWith("/E") && tokens.get() == 2 ? 401 : 200);

        send(oauth, upserts("A", "B"));
        clock.sleep(3_500_000);
        send(oauth, upsert("C"));
        clock.sleep(50_000);
        send(oauth, upsert("D"));

        assertThat(kinds(oauth, upsert("E"))).containsExactly(ACCEPTED);
        String client = "Basic " + Base64.getEncoder().encodeToString("my+app:s%26cret".getBytes(UTF_8));
        assertThat(server.requests())
                .extracting(request -> request.headers().get("Authorization"))
                .containsExactly(
                        client,
                        "Bearer t1",
                        "Bearer t1",
                        "Bearer t1",
                        client,
                        "Bearer t2",
                        "Bearer t2",
                        client,
                        "Bearer t3");
        assertThat(requests().get(0)).isEqualTo("POST /token grant_type=client_credentials&scope=a+b");
    }

    @Test
    void aRefusedClientSendsNothingAndIsNotQuoted() {
        variables.put("DELTAGATE_SECRET_CRM", "s3cret");
        script = request -> Reply.json(401, "{\"error\":\"invalid_client\",\"error_description\":\"s3cret is wrong\"}");

        Outcome outcome = send(oauth, upsert("A")).get(0);

        assertThat(outcome.kind()).isEqualTo(FAILED);
        assertThat(outcome.explanation()).contains("invalid_client").doesNotContain("s3cret");
        assertThat(requests()).allMatch(request -> request.startsWith("POST /token"));
    }

    private Reply token() {
        return Reply.json(200, "{\"access_token\":\"t" + tokens.incrementAndGet() + "\",\"expires_in\":3600}");
    }
}
