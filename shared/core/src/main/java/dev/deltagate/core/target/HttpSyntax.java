package dev.deltagate.core.target;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/** Checks URLs and headers. Each throws {@link IllegalArgumentException} without quoting what may be a secret. */
public final class HttpSyntax {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern CLIENTS_OWN =
            Pattern.compile("(?i)connection|content-length|expect|host|upgrade|transfer-encoding");
    private static final int LAST_PORT = 65_535;

    private HttpSyntax() {}

    public static URI url(String text) {
        String wrong = "not a URL, such as https://api.example.com/v2";
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException quotingIt) {
            throw new IllegalArgumentException(wrong);
        }
        if (url.getHost() == null || url.getPort() > LAST_PORT || !text.matches("(?i)https?://.*")) {
            throw new IllegalArgumentException(wrong);
        }
        if (url.getUserInfo() != null) {
            throw new IllegalArgumentException(
                    "the URL holds a user name, which would not be sent; give it as a credential");
        }
        return url;
    }

    /** A URL to which a secret may go. */
    public static URI confidential(URI url) {
        if (!url.getScheme().equalsIgnoreCase("https")
                && !LOOPBACK.matcher(url.getHost()).matches()) {
            throw new IllegalArgumentException(
                    "the credential would travel to " + url.getHost() + " unencrypted; use https://");
        }
        return url;
    }

    public static String headerName(String name) {
        if (!name.matches("[\\w.-]+") || CLIENTS_OWN.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "a header needs a plain name that HTTP does not use itself, such as X-Api-Key");
        }
        return name;
    }

    public static String headerValue(String value) {
        if (!value.matches("[ -~]+")) {
            throw new IllegalArgumentException("a header's value must be one line of ASCII");
        }
        return value;
    }
}
