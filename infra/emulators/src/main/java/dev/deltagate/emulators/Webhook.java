package dev.deltagate.emulators;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;

/** An HTTP target on loopback that answers by a script, and notes when each request arrived. The script may block. */
public final class Webhook implements AutoCloseable {
    private final List<Request> requests = new ArrayList<>();
    private final List<String> accepted = new ArrayList<>();
    private final Function<Request, Reply> script;
    private final Listener listener;

    public Webhook(Function<Request, Reply> script) {
        this.script = script;
        this.listener = new Listener(this::answer);
    }

    public static Reply status(int status) {
        return status(status, Map.of());
    }

    public static Reply status(int status, Map<String, String> headers) {
        return new Reply(status, headers, new byte[0], 0);
    }

    /** Without a path. */
    public String origin() {
        return listener.endpoint().toString();
    }

    public String url() {
        return listener.endpoint() + "/changes";
    }

    public synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    /** The bodies that were answered with a 2xx, in order. */
    public synchronized List<String> accepted() {
        return List.copyOf(accepted);
    }

    /** The most requests that arrived within any one second. */
    public synchronized int busiestSecond() {
        int most = 0;
        int first = 0;
        for (Request request : requests) {
            while (request.millis() - requests.get(first).millis() >= 1000) {
                first++;
            }
            most = Math.max(most, request.number() - first);
        }
        return most;
    }

    @Override
    public void close() {
        listener.close();
    }

    private Reply answer(HttpRequest http, byte[] body) {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (Header header : http.getHeaders()) {
            headers.put(header.getName(), header.getValue());
        }
        Request request = note(http, headers, new String(body, UTF_8));
        Reply reply = script.apply(request);
        if (reply.status() / 100 == 2) {
            synchronized (this) {
                accepted.add(request.body());
            }
        }
        return reply;
    }

    private synchronized Request note(HttpRequest http, Map<String, String> headers, String body) {
        var request = new Request(
                requests.size() + 1, System.currentTimeMillis(), http.getMethod(), http.getPath(), headers, body);
        requests.add(request);
        return request;
    }

    /** The first has the number 1. The path is as it was sent, with its query. */
    public record Request(
            int number, long millis, String method, String path, Map<String, String> headers, String body) {}
}
