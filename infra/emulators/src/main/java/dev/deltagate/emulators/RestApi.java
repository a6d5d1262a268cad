package dev.deltagate.emulators;

import java.io.IOException;

/** json-server, with an empty {@code /products}. {@code /secure/products} is the same for a token from {@code /oauth/token}. */
public final class RestApi implements AutoCloseable {
    private final Server server;

    public RestApi() throws IOException {
        server = Server.onNode("serve-rest.mjs");
    }

    public String origin() {
        return server.endpoint().toString();
    }

    @Override
    public void close() throws Exception {
        server.stop().close();
    }
}
