package dev.deltagate.delivery.target.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.target.Auth;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The header that proves who sends a request, renewed when it is due or refused. Nothing here prints it. Thread-safe. */
public final class Credential {
    /** After this long a secret is read again, so that rotating it needs no restart. */
    private static final long TRUSTED_MILLIS = 300_000;

    private static final long EXPIRY_MARGIN_MILLIS = 60_000;

    private final Auth auth;
    private final Secrets secrets;
    private final Transport transport;
    private final Scheduler scheduler;
    private final Set<String> hidden = ConcurrentHashMap.newKeySet();
    private Map<String, String> header = Map.of();
    private long renewAt;

    public Credential(Auth auth, Secrets secrets, Transport transport, Scheduler scheduler) {
        this.auth = auth;
        this.secrets = secrets;
        this.transport = transport;
        this.scheduler = scheduler;
    }

    /** Throws {@code SETUP} if the secret is missing or unfit, and {@code UNAVAILABLE} if no token can be had. */
    public synchronized Map<String, String> header() {
        if (header.isEmpty() || scheduler.now() >= renewAt) {
            header = Map.of(auth.header(), renew());
        }
        return header;
    }

    /** Makes the next request renew it, unless another thread has since this one was refused. */
    public synchronized void refused(Map<String, String> used) {
        if (used.equals(header)) {
            header = Map.of();
        }
    }

    /** Takes out of a target's words every form of the secret that it could be echoing. */
    public String scrub(String text) {
        String clean = text;
        for (String secret : hidden.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList()) {
            clean = clean.replace(secret, "[secret]");
        }
        return clean;
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private String renew() {
        long now = scheduler.now();
        String secret = hide(secrets.get(auth.secret()).strip());
        require(!secret.isEmpty(), "is empty");
        String value = switch (auth.scheme()) {
            case BEARER -> "Bearer " + oneLine(secret);
            case HEADER -> {
                hide(secret.substring(secret.lastIndexOf(' ') + 1));
                yield oneLine(secret);
            }
            case BASIC -> {
                require(secret.contains(":"), "must be user:password");
                // Some APIs take their key as the user, with no password.
                hide(
                        secret.endsWith(":")
                                ? secret.substring(0, secret.length() - 1)
                                : secret.substring(secret.indexOf(':') + 1));
                yield "Basic " + hide(base64(secret));
            }
            case OAUTH2 -> "Bearer " + token(secret, now);
        };
        if (auth.scheme() != Auth.Scheme.OAUTH2) {
            renewAt = now + TRUSTED_MILLIS;
        }
        return value;
    }

    private String token(String secret, long now) {
        TokenEndpoint.Token token = new TokenEndpoint(requireNonNull(auth.client()), transport).fetch(secret);
        long life = token.life().toMillis();
        renewAt = now + life - Math.min(EXPIRY_MARGIN_MILLIS, life / 2);
        return hide(token.value());
    }

    /** The HTTP client would refuse any other too, and quote it. */
    private String oneLine(String secret) {
        require(secret.matches("[ -~]+"), "must be one line of ASCII");
        return secret;
    }

    private void require(boolean fit, String otherwise) {
        if (!fit) {
            throw DeltagateException.setup("the credential in " + auth.secret() + " " + otherwise);
        }
    }

    private String hide(String secret) {
        if (!secret.isEmpty()) {
            String quoted = Json.write(secret);
            String inJson = quoted.substring(1, quoted.length() - 1);
            Collections.addAll(hidden, secret, inJson, inJson.replace("/", "\\/"), URLEncoder.encode(secret, UTF_8));
        }
        return secret;
    }
}
