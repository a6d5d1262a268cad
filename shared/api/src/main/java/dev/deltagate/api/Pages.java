package dev.deltagate.api;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The routes that carry records: {@code records}, {@code check} and {@code commit}. */
record Pages(Engine engine, Host host) {
    Response run(Feed feed, Mode mode, RequestBody body, long deadline) {
        Source source = body.page();
        PageResult page = mode == Mode.DRY_RUN
                ? run(feed, mode, source, deadline)
                : host.writing(feed, () -> run(feed, mode, source, deadline));
        if (page.report().status() == Status.HELD) {
            return Problem.HELD.answer(
                    "the page is held, and nothing was sent or stored: "
                            + page.report().reason(),
                    page.report());
        }
        Response answer = Response.json(200, page.toMap());
        return (answer.fits() ? answer : Response.json(200, withoutReasons(page).toMap())).about(page.report());
    }

    Response commit(Feed feed, RequestBody body, long deadline) {
        var tokens = new ArrayList<String>();
        for (Value item : body.arguments("tokens").items("tokens").orElseThrow(() -> BodyArguments.missing("tokens"))) {
            if (!(item instanceof Value.Text token)) {
                throw DeltagateException.input("tokens[" + tokens.size() + "] must be a string that check gave");
            }
            tokens.add(token.text());
        }
        return Response.json(200, host.writing(feed, () -> engine.commit(feed, tokens, deadline)));
    }

    private PageResult run(Feed feed, Mode mode, Source source, long deadline) {
        try (var spool = new LocalSpool()) {
            return engine.page(
                    Run.ofPage(feed, mode, engine.scheduler()),
                    new AnswerBudget.Page(source.uri(), source, mode),
                    host.resources(spool).until(deadline));
        }
    }

    /** The work is done by now, and {@link AnswerBudget} has left room for all but the reasons. */
    private static PageResult withoutReasons(PageResult page) {
        List<Map<String, PageResult.Mark>> records = new ArrayList<>();
        for (Map<String, PageResult.Mark> marks : page.records()) {
            var bare = new LinkedHashMap<>(marks);
            bare.replaceAll((view, mark) -> new PageResult.Mark(mark.verdict(), mark.token(), null));
            records.add(bare);
        }
        return new PageResult(page.report(), records);
    }
}
