package dev.deltagate.core.internal.job;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.Labels;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.internal.apply.RejectsAndDuplicates;
import dev.deltagate.core.internal.plan.Plan;
import dev.deltagate.core.internal.plan.UnreadableRows;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.ShardIndex;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.internal.work.WorkItemMerge;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.Spool;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Answers "why was this record not sent?" from the ledger and from the real plan of a file. */
public final class Explainer {
    private static final int MOST_ROWS = 100;

    private final Services services;
    private final Feed feed;
    private final View view;
    private final Key key;
    private final VersionedViewState known;
    private final State state;
    private final @Nullable Entry entry;
    private final TreeMap<Position, WorkItem> items = new TreeMap<>();

    public Explainer(Services services, Feed feed, View view, Key key) {
        this.services = services;
        this.feed = feed;
        this.view = view;
        this.key = key;
        known = services.states(feed).read(view);
        Keyspace space = known.stored(feed);
        Head head = services.ledger().heads(space, List.of(key.shard())).getOrDefault(key.shard(), Head.NONE);
        entry = services.ledger().get(space, List.of(key)).get(key);
        state = head.doubt().contains(key)
                ? State.IN_DOUBT
                : State.of(entry, services.scheduler().now());
    }

    public Explanation stored() {
        String hold =
                known.state().settingsDiffer(view) ? "the settings differ from those the ledger was built with" : null;
        return explanation(hold, List.of());
    }

    public Explanation against(Run run, List<? extends Source> sources, Spool spool) {
        var context =
                new RunContext(run, services, Resources.of(Outputs.NONE, spool), (in, item, sequence) -> note(item));
        Job job = Job.open(context, sources.size());
        var parts = new Parts(List.of(job.split(0, 0, sources)));
        Map<String, Plan> plans = job.plan(parts, Key.ALL_SHARDS);
        GuardResult checked = job.guard(parts, plans);
        ViewRun viewRun = ViewRun.of(context, parts, known);
        RejectsAndDuplicates.publish(
                context, parts, viewRun, checked.tally(known).asides());
        for (Plan.Shard shard : requireNonNull(plans.get(view.name())).shards()) {
            if (shard.index() == key.shard()) {
                new WorkItemMerge(spool, List.of(shard.streams())).forEachRemaining(this::noteIfCounted);
            }
        }
        // The plan passes over unchanged rows, but the index still has them.
        new ShardIndex(spool, parts, view, key.shard()).forEach(record -> {
            var found = new Key(new Decoder(record.array(), record.position()).sized());
            ShardIndex.Line line = ShardIndex.Line.afterKey(record);
            if (!line.onlyPresent() && !items.containsKey(line.position())) {
                note(WorkItem.aside(found, Verdict.UNCHANGED, line.position(), Bytes.EMPTY, ""));
            }
        });
        boolean held = !checked.holds().isEmpty();
        var findings = new ArrayList<Explanation.Finding>();
        items.values().forEach(item -> findings.add(finding(item, parts, viewRun, held)));
        if (findings.isEmpty()) {
            findings.add(new Explanation.Finding(null, null, "absent", false, whyAbsent(run, viewRun)));
        }
        return explanation(held ? String.join("; ", checked.holds()) : null, findings);
    }

    private void noteIfCounted(WorkItem item) {
        if (item.counts()) {
            note(item);
        }
    }

    private void note(WorkItem item) {
        if (item.key().equals(key)
                && (items.size() < MOST_ROWS || item.verdict().isChange())) {
            items.put(item.position(), item);
        }
    }

    private Explanation.Finding finding(WorkItem item, Parts parts, ViewRun viewRun, boolean held) {
        String reason = switch (item.verdict()) {
            case NEW -> "the ledger does not hold this key";
            case CHANGED -> whyChanged(item, parts, viewRun);
            case UNCHANGED ->
                "its compared fields (" + known.state().settings().describeContent() + ") match what was last stored";
            case DELETED ->
                item.position().isRow()
                        ? "the key is stored, and its row fails the filter"
                        : "the snapshot lacks this key";
            case DUPLICATE, REJECTED, FILTERED, GROUPED -> item.reason();
        };
        boolean isRow = item.position().isRow();
        return new Explanation.Finding(
                isRow ? parts.uri(item.position()) : null,
                isRow ? item.position().line() : null,
                item.verdict().toString(),
                item.verdict().isChange() && !held,
                reason);
    }

    private static String whyChanged(WorkItem item, Parts parts, ViewRun viewRun) {
        Entry stored = requireNonNull(item.stored());
        if (stored.resend()) {
            return "the key is marked for resending";
        }
        if (!viewRun.classifier().trusts(stored)) {
            return "its fingerprint was made under other settings, and is no evidence under these";
        }
        List<String> changed =
                viewRun.changedFields(item, parts.open(item, new Row()).columns());
        return changed == null
                ? "its compared fields differ from what was last stored"
                : "these fields differ from what was last stored: " + String.join(", ", changed);
    }

    private String whyAbsent(Run run, ViewRun viewRun) {
        String lacks = "no readable row has this key";
        UnreadableRows unreadable = viewRun.unreadable();
        if (!viewRun.scopes().covers(key)) {
            return lacks + " or its scope, which the file therefore leaves alone";
        }
        if (unreadable.withhold()) {
            return lacks + ", but " + unreadable.count()
                    + " malformed rows or blank keys may hold it, and they withhold all deletes";
        }
        if (state == State.ABSENT || state == State.EXPIRED) {
            return lacks;
        }
        return run.deletesIn(view)
                ? lacks + "; it is deleted once " + view.deleteAfter() + " snapshots in a row lack it"
                : lacks + ", and only a snapshot deletes";
    }

    private Explanation explanation(@Nullable String hold, List<Explanation.Finding> findings) {
        Entry held = entry == null ? Entry.RESEND : entry;
        String digest = held.resend() ? null : held.fingerprint().hex();
        String expires = held.expires() == 0
                ? null
                : Instant.ofEpochSecond(held.expires()).toString();
        long missing = held.missingSince() == 0 ? 0 : known.state().snapshot().number() - held.missingSince() + 1;
        return new Explanation(
                feed.name(),
                view.name(),
                Keys.named(view, key),
                key.shard(),
                Labels.of(state),
                state.meaning,
                digest,
                expires,
                missing,
                hold,
                findings);
    }

    private enum State {
        ABSENT("never sent, or deleted since; a record with this key is new"),
        STORED("sent, or adopted by a baseline; it goes again only when a compared field changes"),
        EXPIRED("not seen within the ttl, so forgotten; a record with this key is new"),
        RESEND("marked for resending; the next run that has this key sends it"),
        CHECKED("handed out by check and not committed; it comes up again"),
        IN_DOUBT("a run is sending it now, or stopped while doing so and the next run sends it again");

        final String meaning;

        State(String meaning) {
            this.meaning = meaning;
        }

        static State of(@Nullable Entry entry, long now) {
            if (entry == null || entry.expiredAt(now)) {
                return entry == null ? ABSENT : EXPIRED;
            }
            return !entry.resend() ? STORED : entry.stamp() != 0 ? CHECKED : RESEND;
        }
    }
}
