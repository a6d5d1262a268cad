package dev.deltagate.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.deltagate.api.Api;
import dev.deltagate.api.Problem;
import dev.deltagate.api.Request;
import dev.deltagate.api.Response;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The API on the JDK's server, for programs on this machine and not for the pages that its browser shows. */
public final class LocalServer implements AutoCloseable {
    private static final int AT_ONCE = 64;
    /** Any port, so that a tunnel works. */
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost)(:[0-9]+)?");

    private final HttpServer server;

    /** A thread per request, so that a client which stalls keeps nobody else waiting. */
    private final ExecutorService workers = Executors.newCachedThreadPool();

    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final BodyBudget budget = new BodyBudget();
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Takes the port. */
    public LocalServer(int port) {
        // Headers and body are written apart, and Nagle's algorithm would hold the body back for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // The seconds in which a request must arrive, and in which its answer must be made and taken.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "300");
        try {
            var loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            server = HttpServer.create(new InetSocketAddress(loopback, port), 4 * AT_ONCE);
        } catch (IOException e) {
            throw DeltagateException.setup(
                    "cannot listen on port " + port + " (" + e.getMessage() + "); choose another with --port");
        }
    }

    /** Returns once the process is told to end, or this thread is interrupted, and the requests under way are done. */
    public void serve(Api api, Consumer<String> listening) {
        var stopped = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopped.countDown();
            await(closed::await);
        }));
        server.setExecutor(workers);
        server.createContext("/", exchange -> exchange(api, exchange));
        server.start();
        listening.accept("http://127.0.0.1:" + server.getAddress().getPort());
        await(stopped::await);
        workers.shutdown();
        await(() -> workers.awaitTermination(Api.PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
    }

    @Override
    public void close() {
        server.stop(0);
        closed.countDown();
    }

    private void exchange(Api api, HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response = answer(api, exchange);
            // A client that is still sending would see a broken connection in place of the answer.
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            response.headers().forEach(exchange.getResponseHeaders()::set);
            boolean head = exchange.getRequestMethod().equals("HEAD");
            byte[] body = head ? new byte[0] : response.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(response.status(), head ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Response answer(Api api, HttpExchange exchange) throws IOException {
        var headers = new HashMap<String, String>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, String.join(",", values)));
        Request bare = request(exchange, headers, Bytes.EMPTY);
        // A site can point its own name at this address, and the browser then takes the server for that site.
        if (!OWN_HOST.matcher(bare.header("Host")).matches()) {
            return Problem.FORBIDDEN.answer("address the server as 127.0.0.1 or localhost");
        }
        String site = bare.header("Sec-Fetch-Site");
        if (bare.headers().containsKey("Origin") || !(site.isEmpty() || site.equals("none"))) {
            return Problem.FORBIDDEN.answer("the request has the headers of a web page's, and no page may call here");
        }
        try (var share = budget.new Share()) {
            boolean packed = !bare.header("Content-Encoding").isEmpty();
            return share.read(exchange.getRequestBody(), packed)
                    .map(body -> handle(api, request(exchange, headers, body)))
                    .orElseGet(() ->
                            Problem.BUSY.answer("too many large pages are under way; send this one again shortly"));
        }
    }

    private Response handle(Api api, Request request) {
        turns.acquireUninterruptibly();
        try {
            return api.handle(request, System.currentTimeMillis() + Api.PATIENCE_MILLIS);
        } finally {
            turns.release();
        }
    }

    private static Request request(HttpExchange exchange, Map<String, String> headers, Bytes body) {
        URI uri = exchange.getRequestURI();
        String query = requireNonNullElse(uri.getRawQuery(), "");
        return new Request(exchange.getRequestMethod(), uri.getRawPath(), query, headers, body);
    }

    /** An interrupt only ends the wait: left set, it would close the channels that still have to be synced. */
    private static void await(Wait wait) {
        try {
            wait.run();
        } catch (InterruptedException e) {
            // The caller goes on to stop.
        }
    }

    private interface Wait {
        void run() throws InterruptedException;
    }
}
