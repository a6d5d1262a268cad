package dev.deltagate.core.feed;

import dev.deltagate.core.target.Auth;
import dev.deltagate.core.target.Expression;
import dev.deltagate.core.target.Expression.Gives;
import dev.deltagate.core.target.HttpSyntax;
import dev.deltagate.core.target.Operation;
import dev.deltagate.core.target.PathTemplate;
import dev.deltagate.core.target.Rate;
import dev.deltagate.core.target.ResultRules;
import dev.deltagate.core.target.Target;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a view's {@code target} into a {@link Target}, and compiles its expressions.
 *
 * @param key the view's
 */
record TargetSettings(Setting target, List<String> key) {
    private static final List<String> NAMES =
            List.of("url", "auth", "headers", "rate", "concurrency", "throttled", "upsert", "create", "delete");
    private static final List<String> OPERATION =
            List.of("method", "path", "item", "batch", "batch-bytes", "body", "encoding", "results");
    private static final List<String> CREATE = List.of("method", "path", "item", "body", "encoding", "results");

    private static final List<String> OF_AN_UPSERT = List.of("op", "key", "record", "id", "sequence");
    private static final List<String> OF_A_DELETE = List.of("op", "key", "id", "sequence");
    private static final List<String> OF_AN_ANSWER = List.of("status", "headers", "response");
    private static final List<String> OF_A_RESULT = List.of("result", "status", "headers", "response");

    private static final int MOST_RECORDS = 10_000;
    private static final int MOST_REQUESTS = 256;
    private static final int USUAL_BATCH_BYTES = 4 << 20;

    /** A view that {@code canDelete} must say what becomes of its deletes. */
    Target read(boolean canDelete) {
        target.only(NAMES);
        Auth auth = target.get("auth").isSet() ? auth(target.get("auth")) : null;
        URI url = required(target, "url").as(text -> base(text, auth != null));
        Rate rate = target.get("rate").isSet() ? target.get("rate").as(Rate::parse) : Rate.UNLIMITED;
        Operation upsert = operation(required(target, "upsert").only(OPERATION), "record", OF_AN_UPSERT);

        Setting delete = target.get("delete");
        boolean ignoresDeletes = delete.is("ignore");
        if (canDelete && !delete.isSet()) {
            throw target.error("the view can delete; give delete a request, or write delete: ignore");
        }
        Setting throttled = target.get("throttled");
        return new Target(
                url,
                auth,
                headers(auth),
                rate,
                upTo(MOST_REQUESTS, target.get("concurrency"), usualConcurrency(upsert, rate)),
                throttled.isSet() ? expression(throttled, "", OF_AN_ANSWER, Gives.TRUTH) : null,
                upsert,
                create(upsert),
                delete.isSet() && !ignoresDeletes ? operation(delete.only(OPERATION), "key", OF_A_DELETE) : null,
                ignoresDeletes);
    }

    /** Single records get enough requests at once to keep the rate while answers take up to a second. */
    private static int usualConcurrency(Operation upsert, Rate rate) {
        return upsert.batched() ? 4 : rate.equals(Rate.UNLIMITED) ? 8 : Math.max(8, Math.min(64, rate.perSecond()));
    }

    private static URI base(String text, boolean withSecret) {
        URI url = HttpSyntax.url(text.replaceFirst("/+$", ""));
        if (url.getRawQuery() != null || url.getRawFragment() != null) {
            throw new IllegalArgumentException("takes no query or fragment; put a query in each request's path");
        }
        return withSecret ? HttpSyntax.confidential(url) : url;
    }

    private static Auth auth(Setting auth) {
        Set<String> given = auth.only(List.of("bearer", "basic", "header", "secret", "oauth2"))
                .members()
                .keySet();
        if (given.equals(Set.of("bearer"))) {
            return new Auth(Auth.Scheme.BEARER, Auth.USUAL_HEADER, secret(auth.get("bearer")), null);
        }
        if (given.equals(Set.of("basic"))) {
            return new Auth(Auth.Scheme.BASIC, Auth.USUAL_HEADER, secret(auth.get("basic")), null);
        }
        if (given.equals(Set.of("header", "secret"))) {
            return new Auth(
                    Auth.Scheme.HEADER,
                    auth.get("header").as(HttpSyntax::headerName),
                    secret(auth.get("secret")),
                    null);
        }
        if (!given.equals(Set.of("oauth2"))) {
            throw auth.error(
                    "expected one of {bearer: NAME}, {basic: NAME}, {header: X-Key, secret: NAME} and {oauth2: ...}");
        }
        Setting oauth = auth.get("oauth2").only(List.of("token-url", "client-id", "secret", "scope"));
        var client = new Auth.Client(
                required(oauth, "token-url").as(text -> HttpSyntax.confidential(HttpSyntax.url(text))),
                required(oauth, "client-id").text(),
                oauth.get("scope").optionalText());
        return new Auth(Auth.Scheme.OAUTH2, Auth.USUAL_HEADER, secret(required(oauth, "secret")), client);
    }

    /** Lower case is refused so that a secret pasted here is caught, and not quoted as the name of a missing one. */
    private static String secret(Setting name) {
        if (!name.text().matches("[A-Z][A-Z0-9_]{0,63}")) {
            throw name.error(
                    "expected a secret's name in capitals, such as SHOP, and never the secret; that goes in the variable DELTAGATE_SECRET_SHOP");
        }
        return name.text();
    }

    private Map<String, String> headers(@Nullable Auth auth) {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        target.get("headers").members().forEach((name, value) -> {
            if (name.equalsIgnoreCase(Auth.USUAL_HEADER) || (auth != null && name.equalsIgnoreCase(auth.header()))) {
                throw value.error("a feed file holds no credential; name a secret under auth");
            }
            if (headers.put(value.as(text -> HttpSyntax.headerName(name)), value.as(HttpSyntax::headerValue)) != null) {
                throw value.error("is set twice; keep one");
            }
        });
        return headers;
    }

    private @Nullable Operation create(Operation upsert) {
        Setting create = target.get("create");
        if (!create.isSet()) {
            return null;
        }
        if (upsert.batched()) {
            throw create.error(
                    "needs an upsert without batch, since a batch's 404 does not say which record is missing");
        }
        String item = target.get("upsert").get("item").optionalText();
        return operation(create.only(CREATE), item == null ? "record" : item, OF_AN_UPSERT);
    }

    private Operation operation(Setting request, String usualItem, List<String> variables) {
        Operation.Method method = required(request, "method").choice(Operation.Method.values());
        PathTemplate path = request.get("path").isSet()
                ? request.get("path").as(text -> PathTemplate.parse(text, key))
                : new PathTemplate("");
        int batch = upTo(MOST_RECORDS, request.get("batch"), 0);
        checkBatch(request, path, batch > 0);

        Expression item = expression(request.get("item"), usualItem, variables, Gives.VALUE);
        for (String field : request.get("item").isSet() ? item.membersOf("key") : List.<String>of()) {
            request.get("item").as(text -> PathTemplate.keyField(field, key));
        }
        boolean bodiless = method == Operation.Method.DELETE
                && batch == 0
                && !request.get("body").isSet();
        if (bodiless && request.get("item").isSet()) {
            throw request.get("item").error("a lone DELETE has no body; remove item, or add body: items[0]");
        }
        if (bodiless && !path.fields().containsAll(key)) {
            throw request.error("a lone DELETE would delete other records too, unless its path names every key field: "
                    + String.join(", ", key));
        }
        var encoding = request.get("encoding").choiceOrFirst(Operation.Encoding.values());
        String usualBody = batch > 0 || encoding == Operation.Encoding.NDJSON ? "items" : "items[0]";
        return new Operation(
                method,
                path,
                item,
                batch,
                request.get("batch-bytes").whole(1, USUAL_BATCH_BYTES),
                bodiless ? null : expression(request.get("body"), usualBody, List.of("items"), Gives.VALUE),
                encoding,
                results(request.get("results"), batch > 0));
    }

    private static void checkBatch(Setting request, PathTemplate path, boolean batched) {
        if (batched && !request.get("results").isSet()) {
            throw request.get("batch")
                    .error("needs results, since many APIs refuse records inside a 200; say how to read"
                            + " the answer, or write results: all-or-nothing if its status decides");
        }
        if (batched && !path.fields().isEmpty()) {
            throw request.get("path").error("cannot name a key field, since a batch has many keys");
        }
        if (!batched && request.get("batch-bytes").isSet()) {
            throw request.get("batch-bytes").error("needs batch");
        }
    }

    private @Nullable ResultRules results(Setting results, boolean batched) {
        if (!results.isSet() || results.is("all-or-nothing")) {
            return null;
        }
        Setting byKey = results.only(List.of("list", "key", "failed", "retry", "reason"))
                .get("key");
        if (byKey.isSet() && key.isEmpty()) {
            throw byKey.error("the view has no key, so results can only go by position");
        }
        return new ResultRules(
                expression(
                        batched ? required(results, "list") : results.get("list"),
                        "[response]",
                        OF_AN_ANSWER,
                        Gives.LIST),
                byKey.isSet() ? expression(byKey, "", OF_A_RESULT, Gives.VALUE) : null,
                expression(
                        byKey.isSet() ? results.get("failed") : required(results, "failed"),
                        "true",
                        OF_A_RESULT,
                        Gives.TRUTH),
                expression(results.get("retry"), "false", OF_A_RESULT, Gives.TRUTH),
                expression(results.get("reason"), "result", OF_A_RESULT, Gives.VALUE));
    }

    private static Expression expression(Setting setting, String otherwise, List<String> variables, Gives gives) {
        return setting.isSet()
                ? setting.as(text -> Expression.compile(text, variables, gives))
                : Expression.compile(otherwise, variables, gives);
    }

    /** The error has the parent's line, since what is missing has none. */
    private static Setting required(Setting parent, String name) {
        if (!parent.get(name).isSet()) {
            throw parent.error("needs " + name);
        }
        return parent.get(name);
    }

    private static int upTo(int most, Setting count, int otherwise) {
        int number = count.whole(1, otherwise);
        if (number > most) {
            throw count.error("is more than the limit of " + most);
        }
        return number;
    }
}
