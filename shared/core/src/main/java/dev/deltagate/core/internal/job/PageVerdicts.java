package dev.deltagate.core.internal.job;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects each record's verdict for a page's answer. */
public final class PageVerdicts implements RunContext.Listener {
    private static final PageResult.Mark UNCHANGED = new PageResult.Mark(Verdict.UNCHANGED, null, null);

    private final Run run;
    private final Map<String, Keyspace> spaces = new HashMap<>();
    private final Map<Place, PageResult.Mark> marks = new HashMap<>();

    public PageVerdicts(Run run) {
        this.run = run;
    }

    public void issueTokensFor(List<VersionedViewState> viewStates) {
        for (VersionedViewState known : viewStates) {
            Edition edition = known.state().editionFor(run.feed().view(known.view()));
            spaces.put(known.view(), edition.space(run.feed(), known.view()));
        }
    }

    @Override
    public void settled(View view, WorkItem item, long sequence) {
        String token = null;
        if (run.mode() == Mode.CHECK && item.verdict().isChange()) {
            var intent =
                    Intent.commit(item.intent().fingerprint(), item.intent().fields(), sequence);
            token = new CheckToken(requireNonNull(spaces.get(view.name())), item.key(), intent).encode();
        }
        String reason = item.reason().isEmpty() ? null : item.reason();
        var mark = new PageResult.Mark(item.verdict(), token, reason);
        // A filtered row whose key was stored keeps the verdict of its delete.
        marks.merge(
                new Place(view.name(), item.position().index()),
                mark,
                (earlier, later) -> earlier.verdict() == Verdict.DELETED ? earlier : later);
    }

    public PageResult page(Report report) {
        var records = new ArrayList<Map<String, PageResult.Mark>>();
        for (long index = 0; index < report.read() && report.status() != Status.HELD; index++) {
            var views = new LinkedHashMap<String, PageResult.Mark>();
            for (View view : run.feed().views()) {
                views.put(view.name(), marks.getOrDefault(new Place(view.name(), index), UNCHANGED));
            }
            records.add(views);
        }
        return new PageResult(report, records);
    }

    private record Place(String view, long index) {}
}
