package dev.deltagate.delivery.target.http;

import dev.deltagate.core.bytes.Bytes;
import java.net.URI;
import java.util.Map;

/** A request without its credential. The URL and the body may hold record values. */
public record TargetRequest(String method, URI url, Map<String, String> headers, Bytes body) {
    @Override
    public String toString() {
        return method + " to " + url.getHost();
    }
}
