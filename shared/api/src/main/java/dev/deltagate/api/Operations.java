package dev.deltagate.api;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The operator's routes: {@code explain}, {@code resend}, {@code runs} and {@code release}. */
record Operations(Engine engine, Host host) {
    private static final int USUAL_RUNS = 20;
    private static final int MOST_RUNS = 100;

    /** The key comes in the body, since access logs keep paths and queries. */
    Response explain(Feed feed, RequestBody body) {
        BodyArguments given = body.arguments("key", "view", "records");
        Value typed = given.value("key").orElseThrow(() -> BodyArguments.missing("key"));
        Source page = given.items("records").map(ParsedPage::new).orElse(null);
        var explanations = new ArrayList<Explanation>();
        for (View view : viewsSharingAKey(feed, given)) {
            Key key = TypedKeys.read(view, typed, "key");
            try (var spool = new LocalSpool()) {
                Run run = Run.ofPage(feed, Mode.DRY_RUN, engine.scheduler());
                explanations.add(
                        page == null
                                ? engine.explain(feed, view, key)
                                : engine.explain(run, view, key, List.of(page), spool));
            }
        }
        return fitting(Map.of("explanations", explanations), "choose one view");
    }

    Response resend(Feed feed, RequestBody body, long deadline) {
        BodyArguments given = body.arguments("keys", "all", "view", "run");
        String run = given.text("run").orElse(null);
        if (run != null && given.members().size() > 1) {
            throw DeltagateException.input("run repeats a whole run, so give nothing beside it");
        }
        if (run != null) {
            return Response.json(
                    200, Map.of("marked", host.writing(feed, () -> engine.resendRun(feed, run, deadline))));
        }
        List<Value> typed = given.items("keys").orElse(null);
        if (given.flag("all") == (typed != null)) {
            throw DeltagateException.input("give either keys, or run, or all as true");
        }
        var marked = new LinkedHashMap<String, Long>();
        if (typed == null) {
            for (View view : feed.keyedViews(given.text("view").orElse(null))) {
                marked.put(view.name(), host.writing(feed, () -> engine.resendAll(feed, view, deadline)));
            }
        } else {
            // Every key is read for every view before any is marked.
            var keys = new LinkedHashMap<View, Set<Key>>();
            viewsSharingAKey(feed, given).forEach(view -> keys.put(view, keys(view, typed)));
            keys.forEach((view, some) -> marked.put(view.name(), host.writing(feed, () -> {
                engine.resend(feed, view, some, deadline);
                return (long) some.size();
            })));
        }
        return Response.json(200, Map.of("marked", marked));
    }

    Response runs(Feed feed, Query limit) {
        List<Report> reports = engine.runs().recent(feed.name(), limit.count(USUAL_RUNS, MOST_RUNS));
        return fitting(Map.of("runs", reports.stream().map(Report::toMap).toList()), "lower the limit");
    }

    Response run(Feed feed, String id) {
        return Response.json(200, engine.runs().get(feed.name(), id).toMap());
    }

    Response release(Feed feed, RequestBody body) {
        BodyArguments given = body.arguments("run", "baseline", "migrate");
        // A caller whose run id came out as null did not mean to accept new settings.
        if (given.members().isEmpty()) {
            return Response.json(200, Map.of("accepted", host.writing(feed, () -> engine.acceptSettings(feed))));
        }
        String id = given.text("run")
                .orElseThrow(() -> DeltagateException.input(
                        "name the held run in run; to accept the feed's new settings, send {} instead"));
        if (given.flag("baseline") && given.flag("migrate")) {
            throw DeltagateException.input("give only one of baseline and migrate");
        }
        Mode past = given.flag("baseline") ? Mode.BASELINE : given.flag("migrate") ? Mode.MIGRATE : Mode.FORCE;
        String run = engine.runs().get(feed.name(), id).run();
        return Response.json(202, Map.of("run", run, "mode", host.release(feed, run, past)));
    }

    private static Set<Key> keys(View view, List<Value> typed) {
        if (typed.size() > Limits.PAGE_RECORDS) {
            throw DeltagateException.limit("a resend takes at most " + Limits.PAGE_RECORDS + " keys; send several");
        }
        var keys = new LinkedHashSet<Key>();
        for (int index = 0; index < typed.size(); index++) {
            keys.add(TypedKeys.read(view, typed.get(index), "keys[" + index + "]"));
        }
        return keys;
    }

    private static List<View> viewsSharingAKey(Feed feed, BodyArguments given) {
        return feed.viewsSharingAKey(given.text("view").orElse(null), "the member view");
    }

    /** For routes that change nothing, and so may refuse after the work. */
    private static Response fitting(Object body, String advice) {
        Response response = Response.json(200, body);
        return response.fits() ? response : Problem.TOO_LARGE.answer("the answer is too large to send; " + advice);
    }
}
