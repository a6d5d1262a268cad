package dev.deltagate.core.internal.plan;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.ShardIndex;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.spool.BlockWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Classifies one shard's keys as their entries stream past, and spools those that need work. For one thread. */
final class ShardPlanner {
    private static final Intent PRESENT = Intent.of(Intent.Kind.PRESENT);
    private static final Intent ABSENT = Intent.of(Intent.Kind.ABSENT);
    private static final Intent DOUBT = Intent.of(Intent.Kind.DOUBT);

    private final RunContext context;
    private final Parts parts;
    private final ViewRun viewRun;
    private final View view;
    private final Classifier classifier;
    private final Set<String> ends;
    private final int shard;
    private final Head head;
    private final long now;
    private final ShardIndex index;
    private final ShardRows rows;
    private final Set<Key> doubt;
    private final Set<Key> unmetDoubt;
    private final BitSet settled;
    private final @Nullable Entry[] stored;
    private final Tally tally = Tally.empty();
    private final BlockWriter gone;
    private long unchanged;
    private long live;
    private long met;

    /** The {@code ends} are the last keys of the last snapshot's parts. */
    ShardPlanner(RunContext context, Parts parts, ViewRun viewRun, Set<String> ends, int shard, Head head) {
        this.context = context;
        this.parts = parts;
        this.viewRun = viewRun;
        this.ends = ends;
        this.shard = shard;
        this.head = head;
        view = viewRun.view();
        classifier = viewRun.classifier();
        now = context.services().scheduler().now();
        index = new ShardIndex(context.spool(), parts, view, shard);
        rows = new ShardRows(parts, view, index, parts.indexed(view, shard));
        doubt = Set.copyOf(head.doubt());
        unmetDoubt = new LinkedHashSet<>(head.doubt());
        settled = new BitSet(rows.table.size());
        stored = new Entry[rows.table.size()];
        gone = writer("gone");
        for (int slot = 0; !viewRun.scopes().superseded().isEmpty() && slot < stored.length; slot++) {
            if (!viewRun.scopes().covers(new Key(rows.table.key(slot)))) {
                settled.set(slot);
                tally.add(Verdict.FILTERED, rows.line(slot).onlyPresent() ? 0 : 1);
            }
        }
    }

    List<Key> keys() {
        return IntStream.range(0, rows.table.size())
                .mapToObj(slot -> new Key(rows.table.key(slot)))
                .toList();
    }

    /** Takes one of the ledger's entries. */
    void meet(Key key, Entry entry) {
        met++;
        boolean inDoubt = !unmetDoubt.isEmpty() && unmetDoubt.remove(key);
        judge(key, inDoubt ? classifier.doubted(key, entry, now, head.claimed()) : entry);
    }

    /** Call once every entry has been met; {@code scanned} says whether those were all that the shard has. */
    Plan finish(boolean scanned) {
        // A key in doubt may have been sent without ever getting an entry, and may still need its delete.
        unmetDoubt.forEach(key -> judge(key, classifier.doubted(key, null, now, head.claimed())));
        BlockWriter work = writer("work");
        BlockWriter seen = writer("seen");
        BlockWriter repeats = writer("repeats");
        boolean listsDuplicates = context.lists(view, Verdict.DUPLICATE);
        spoolUnsettled(work, seen);
        rows.setRepeatsAside(tally, listsDuplicates ? repeats : null);

        tally.add(Verdict.UNCHANGED, unchanged);
        tally.add(Extra.STORED, live);
        tally.asides().addAll(seen.finish());
        tally.asides().addAll(repeats.finish());
        var streams = new ArrayList<>(work.finish());
        streams.addAll(gone.finish());
        long items = work.records() + gone.records();
        long entries = scanned ? met : head.entries();
        var planned = new Plan.Shard(shard, items, streams, head.seq(), head.leased(), entries, head.expires());
        return new Plan(tally, streams.isEmpty() ? List.of() : List.of(planned));
    }

    private void judge(Key key, @Nullable Entry entry) {
        if (!viewRun.scopes().covers(key)) {
            return;
        }
        if (entry != null && !entry.expiredAt(now)) {
            live++;
        }
        int slot = key.slotIn(rows.table);
        Intent intent = slot < 0 ? null : intent(slot);
        if (intent == null) {
            if (slot >= 0) {
                settled.set(slot);
            }
            if (entry != null) {
                lacks(key, entry, slot);
            }
            return;
        }
        Transition step = classifier.classify(key, intent, entry, now, 0);
        if (needsWork(key, intent, step) || step.verdict() != Verdict.UNCHANGED) {
            stored[slot] = entry;
        } else {
            settled.set(slot);
            unchanged += intent.isRow() ? 1 : 0;
        }
    }

    /** Takes a stored key that no record has. It has a slot if a line that {@code skip-last} leaves out has it. */
    private void lacks(Key key, Entry entry, int slot) {
        if (slot >= 0 && !entry.expiredAt(now)) {
            tally.add(Extra.LEFT_OUT, 1);
            tally.examples()
                    .putIfAbsent(
                            Extra.LEFT_OUT.name(), parts.place(rows.line(slot).position()));
        }
        if (context.run().deletesIn(view)) {
            missing(key, entry);
        } else if (slot >= 0) {
            // Past the hold, the line is a trailer that once passed for a record, and must not hold the next run too.
            addGone(key, Intent.of(Intent.Kind.FORGET), entry);
        }
    }

    private void missing(Key key, Entry entry) {
        boolean withhold = viewRun.unreadable().withhold();
        boolean baseline = context.run().mode() == Mode.BASELINE;
        // A migration back to an earlier key says nothing of what has gone since, so those deletes stay owed.
        Intent delete = !baseline ? ABSENT : viewRun.unsent() == null ? Intent.of(Intent.Kind.GONE) : DOUBT;
        boolean due = classifier.classify(key, delete, entry, now, 0).verdict() == Verdict.DELETED;
        if (due) {
            tally.add(withhold ? Extra.WITHHELD : Verdict.DELETED, 1);
            tally.add(Extra.GUARDED_DELETES, entry.named() ? 0 : 1);
        }
        if (!entry.expiredAt(now)) {
            tally.add(Extra.MISSING, entry.named() ? 0 : 1);
            tally.add(Extra.UNDELETED, due && !withhold ? 0 : 1);
            if (ends.contains(LastExport.end(key.hashCode()))) {
                tally.missingEnds().add(LastExport.end(key.hashCode()));
            }
        }
        // After a baseline that may or may not have had the key, nobody knows whether the target has it.
        addGone(key, !withhold ? delete : baseline ? DOUBT : Intent.of(Intent.Kind.UNSURE), entry);
    }

    private void addGone(Key key, Intent intent, Entry entry) {
        Transition step = classifier.classify(key, intent, entry, now, 0);
        if (needsWork(key, intent, step)) {
            gone.add(new WorkItem(key, intent, entry, step.verdict(), Position.NONE, Bytes.EMPTY, ""));
        }
    }

    private void spoolUnsettled(BlockWriter work, BlockWriter seen) {
        var unsettled = new ArrayList<Unsettled>();
        for (int slot = settled.nextClearBit(0); slot < stored.length; slot = settled.nextClearBit(slot + 1)) {
            unsettled.add(new Unsettled(slot, rows.line(slot).position()));
        }
        unsettled.sort(Comparator.comparing(Unsettled::position));
        var inspector = new ChangeInspector(parts, viewRun, tally);
        for (Unsettled next : unsettled) {
            var key = new Key(rows.table.key(next.slot()));
            Entry entry = stored[next.slot()];
            Intent intent = requireNonNullElse(intent(next.slot()), PRESENT);
            Transition step = classifier.classify(key, intent, entry, now, 0);
            Verdict verdict = step.verdict();
            String reason = verdict == Verdict.DUPLICATE ? Classifier.SEEN_IN_WINDOW : "";
            if (verdict.isChange() && changesWait()) {
                tally.add(Extra.WAITING, 1);
                verdict = intent.isRow() ? Verdict.REJECTED : Verdict.UNCHANGED;
                reason = "waits, since an unreadable row could be one of its lines";
            }
            count(verdict, intent, entry);
            boolean works = verdict == step.verdict() && needsWork(key, intent, step);
            if (works || (verdict != Verdict.UNCHANGED && context.lists(view, verdict))) {
                Bytes row = intent.isRow() && needsRow() ? index.row(rows.line(next.slot())) : Bytes.EMPTY;
                var item = new WorkItem(key, intent, entry, verdict, next.position(), row, reason);
                (works ? work : seen).add(inspector.inspect(item));
            }
        }
    }

    private boolean changesWait() {
        return view.grouped()
                && viewRun.unreadable().withhold()
                && context.run().mode() != Mode.BASELINE;
    }

    /** A filtered row has been counted already, and adds only the delete that it causes. */
    private void count(Verdict verdict, Intent intent, @Nullable Entry entry) {
        tally.add(verdict, intent.isRow() || verdict == Verdict.DELETED ? 1 : 0);
        tally.add(Extra.GUARDED_DELETES, verdict == Verdict.DELETED && entry != null && !entry.named() ? 1 : 0);
    }

    /** Only a baseline surely sends nothing. Any other run's silent write may turn into a change under the lease. */
    private boolean needsRow() {
        return view.trackFields() || !view.keyed() || context.run().mode() != Mode.BASELINE;
    }

    /** A write in flight may yet change since when a key in doubt is missing, so a snapshot judges it under the lease. */
    private boolean needsWork(Key key, Intent intent, Transition step) {
        return step.writes() || (!intent.isRow() && doubt.contains(key));
    }

    /** Null for a line that is left out. */
    private @Nullable Intent intent(int slot) {
        Bytes digests = rows.table.value(slot).bytes();
        long aside = digests.isEmpty() ? rows.line(slot).address() : ShardIndex.Line.SET_ASIDE;
        if (aside != ShardIndex.Line.SET_ASIDE) {
            return aside == ShardIndex.Line.LEFT_OUT
                    ? null
                    : Intent.of(context.run().mode() == Mode.CHECK ? Intent.Kind.CHECK_GONE : Intent.Kind.GONE);
        }
        Predicate<Position> unsent = viewRun.unsent();
        if (unsent != null && (digests.isEmpty() || unsent.test(rows.line(slot).position()))) {
            return DOUBT;
        }
        if (digests.isEmpty() || viewRun.migration() == null) {
            return digests.isEmpty() ? PRESENT : Intent.ofRow(context.run(), digests, Bytes.EMPTY);
        }
        var both = new Decoder(digests.array());
        var present = new Bytes(both.raw(view.comparison().hash().bytes()));
        return Intent.ofRow(context.run(), present, new Bytes(both.raw(digests.array().length - both.position())));
    }

    private BlockWriter writer(String name) {
        return new BlockWriter(context.spool(), view.name() + "/plan/" + shard + "." + name);
    }

    private record Unsettled(int slot, Position position) {}
}
