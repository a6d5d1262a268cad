package dev.deltagate.delivery.target.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.target.Auth;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** Trades an OAuth 2 client's secret for an access token, by the client credentials grant of RFC 6749. */
record TokenEndpoint(Auth.Client client, Transport transport) {
    private static final Set<String> STANDARD_ERRORS = Set.of(
            "invalid_request",
            "invalid_client",
            "invalid_grant",
            "unauthorized_client",
            "unsupported_grant_type",
            "invalid_scope");

    /** Throws {@code UNAVAILABLE} unless the endpoint gives one. */
    Token fetch(String secret) {
        String scope = client.scope();
        String form = "grant_type=client_credentials" + (scope == null ? "" : "&scope=" + escape(scope));
        var request = new TargetRequest(
                "POST",
                client.tokenUrl(),
                Map.of("Content-Type", "application/x-www-form-urlencoded", "Accept", "application/json"),
                new Bytes(form.getBytes(UTF_8)));
        String place = "the token endpoint at " + client.tokenUrl().getHost();
        TargetResponse response;
        try {
            response = transport.send(
                    request,
                    Map.of(
                            Auth.USUAL_HEADER,
                            "Basic " + Credential.base64(escape(client.id()) + ":" + escape(secret))));
        } catch (DeltagateException e) {
            throw e.at(place);
        }
        Map<?, ?> answer = Json.tryRead(Object.class, response.text()).orElse("") instanceof Map<?, ?> members
                ? members
                : Map.of();
        if (response.succeeded() && answer.get("access_token") instanceof String token && token.matches("[!-~]+")) {
            String seconds = String.valueOf(answer.get("expires_in"));
            return new Token(
                    token,
                    seconds.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(seconds)) : Duration.ofDays(1));
        }
        // Any other text of the answer could quote the secret.
        String error = String.valueOf(answer.get("error"));
        throw DeltagateException.unavailable(
                place + " gave no token (" + response + (STANDARD_ERRORS.contains(error) ? ", " + error : "")
                        + "); check token-url, client-id, scope and the secret",
                null);
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    record Token(String value, Duration life) {
        @Override
        public String toString() {
            return "a token for " + life;
        }
    }
}
