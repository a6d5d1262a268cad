package dev.deltagate.api;

import dev.deltagate.core.Engine;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.run.Mode;
import java.util.List;

/** The routes of docs/api.md. Thread-safe. */
public record Api(Engine engine, Feeds feeds, Host host) {
    /** API Gateway waits 30 seconds, and a batch that has begun needs time to finish. */
    public static final long PATIENCE_MILLIS = 24_000;

    /**
     * Answers every failure with a problem document.
     *
     * @param deadline epoch milliseconds at which waiting for a shard ends in a 503
     */
    public Response handle(Request request, long deadline) {
        // Segments are never decoded: no name needs it, and IAM policies match the path as it is written.
        List<String> path = List.of(request.path().split("/", 6));
        Route route = path.size() > 3 && request.path().startsWith("/feeds/")
                ? Route.of(path.subList(3, path.size())).orElse(null)
                : null;
        if (route == null) {
            return Problem.NOT_FOUND.answer("there is no such route; after /feeds/{feed}/ comes records, check,"
                    + " commit, explain, resend, release, runs or runs/{run}");
        }
        String name = path.get(2);
        if (!Feed.isName(name)) {
            return Problem.NOT_FOUND.answer("there is no such feed, and that is not a feed's name");
        }
        Response response;
        try {
            response = request.method().equals(route.method)
                    ? dispatch(route, path, request, deadline)
                    : Problem.WRONG_METHOD
                            .answer(route + " takes " + route.method)
                            .with("Allow", route.method);
        } catch (RuntimeException e) {
            response = Problem.of(e);
        }
        host.answered(route.toString(), name, response);
        return response;
    }

    private Response dispatch(Route route, List<String> path, Request request, long deadline) {
        Query query = Query.of(route, request.query());
        Feed feed = feeds.get(path.get(2));
        var body = new RequestBody(request);
        var pages = new Pages(engine, host);
        var operations = new Operations(engine, host);
        return switch (route) {
            case RECORDS -> pages.run(feed, query.flag() ? Mode.DRY_RUN : Mode.APPLY, body, deadline);
            case CHECK -> pages.run(feed, Mode.CHECK, body, deadline);
            case COMMIT -> pages.commit(feed, body, deadline);
            case EXPLAIN -> operations.explain(feed, body);
            case RESEND -> operations.resend(feed, body, deadline);
            case RELEASE -> operations.release(feed, body);
            case RUNS -> operations.runs(feed, query);
            case RUN -> operations.run(feed, path.get(4));
        };
    }
}
