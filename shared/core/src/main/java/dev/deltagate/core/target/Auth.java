package dev.deltagate.core.target;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How requests prove who sends them. It names a secret, and never holds one.
 *
 * @param header the one that carries the credential
 * @param client only for {@link Scheme#OAUTH2}
 */
public record Auth(
        Scheme scheme,
        String header,
        String secret,
        @Nullable Client client) {
    public static final String USUAL_HEADER = "Authorization";

    /** What the header's value is made from. */
    public enum Scheme {
        BEARER,
        BASIC,
        HEADER,
        OAUTH2
    }

    /** An OAuth 2 client, which trades its secret for tokens. */
    public record Client(URI tokenUrl, String id, @Nullable String scope) {}
}
