package dev.deltagate.core.internal.plan;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.FieldDigests;
import dev.deltagate.core.fingerprint.Fingerprinter;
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
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.spool.BlockWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Classifies one shard's keys as their entries stream past, and spools those that need work. For one thread. */
final class ShardPlanner {
    private static final Intent PRESENT = Intent.of(Intent.Kind.PRESENT);
    private static final Intent ABSENT = Intent.of(Intent.Kind.ABSENT);
    private static final Intent UNSURE = Intent.of(Intent.Kind.UNSURE);

    private final RunContext context;
    private final Parts parts;
    private final View view;
    private final Classifier classifier;
    private final int shard;
    private final Head head;
    private final long now;
    private final Intent.Kind kind;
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

    ShardPlanner(RunContext context, Parts parts, View view, Classifier classifier, int shard, Head head) {
        this.context = context;
        this.parts = parts;
        this.view = view;
        this.classifier = classifier;
        this.shard = shard;
        this.head = head;
        now = context.services().scheduler().now();
        kind = context.run().intentKind();
        index = new ShardIndex(context.spool(), parts, view, shard);
        rows = new ShardRows(parts, view, index, parts.indexed(view, shard));
        doubt = Set.copyOf(head.doubt());
        unmetDoubt = new LinkedHashSet<>(head.doubt());
        settled = new BitSet(rows.table.size());
        stored = new Entry[rows.table.size()];
        gone = writer("gone");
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
        spoolUnsettled(work, listsDuplicates ? seen : null);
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
        if (entry != null && !entry.expiredAt(now)) {
            live++;
        }
        int slot = key.slotIn(rows.table);
        if (slot < 0) {
            if (entry != null && context.run().deletesIn(view)) {
                absent(key, entry);
            }
            return;
        }
        Intent intent = intent(rows.table.value(slot).bytes());
        Transition step = classifier.classify(key, intent, entry, now, 0);
        if (needsWork(key, intent, step) || step.verdict() != Verdict.UNCHANGED) {
            stored[slot] = entry;
        } else {
            settled.set(slot);
            unchanged += intent.isRow() ? 1 : 0;
        }
    }

    private void absent(Key key, Entry entry) {
        Intent intent = ABSENT;
        Transition step = classifier.classify(key, intent, entry, now, 0);
        if (step.verdict() == Verdict.DELETED) {
            tally.add(parts.malformed() > 0 ? Extra.WITHHELD : Verdict.DELETED, 1);
            tally.add(Extra.GUARDED_DELETES, entry.named() ? 0 : 1);
        }
        if (parts.malformed() > 0) {
            intent = UNSURE;
            step = classifier.classify(key, intent, entry, now, 0);
        }
        if (needsWork(key, intent, step)) {
            gone.add(new WorkItem(key, intent, entry, step.verdict(), Position.NONE, Bytes.EMPTY, ""));
        }
    }

    private void spoolUnsettled(BlockWriter work, @Nullable BlockWriter seen) {
        var unsettled = new ArrayList<Unsettled>();
        for (int slot = settled.nextClearBit(0); slot < stored.length; slot = settled.nextClearBit(slot + 1)) {
            unsettled.add(new Unsettled(slot, rows.line(slot).position()));
        }
        unsettled.sort(Comparator.comparing(Unsettled::position));
        var tracker = view.trackFields() ? new Fingerprinter(view) : null;
        var window = new Row();
        // A baseline only stores, unless it tracks fields or has a time window's duplicates to list.
        boolean needsRows = context.run().mode() != Mode.BASELINE || tracker != null || !view.keyed();
        for (Unsettled next : unsettled) {
            var key = new Key(rows.table.key(next.slot()));
            Entry entry = stored[next.slot()];
            ShardIndex.Line line = rows.line(next.slot());
            Intent intent = intent(line.fingerprint());
            Transition step = classifier.classify(key, intent, entry, now, 0);
            BlockWriter out = needsWork(key, intent, step) ? work : step.verdict() == Verdict.DUPLICATE ? seen : null;
            count(intent, step, entry);
            if (out != null) {
                Bytes row = intent.isRow() && needsRows ? index.row(line) : Bytes.EMPTY;
                String reason = step.verdict() == Verdict.DUPLICATE ? Classifier.SEEN_IN_WINDOW : "";
                var item = new WorkItem(key, intent, entry, step.verdict(), line.position(), row, reason);
                out.add(tracker != null && intent.isRow() ? tracked(item, tracker, parts.open(item, window)) : item);
            }
        }
    }

    /** A write in flight may yet change since when a key in doubt is missing, so a snapshot judges it under the lease. */
    private boolean needsWork(Key key, Intent intent, Transition step) {
        return step.writes() || (!intent.isRow() && doubt.contains(key));
    }

    private void count(Intent intent, Transition step, @Nullable Entry entry) {
        if (intent.isRow()) {
            tally.add(step.verdict(), 1);
        }
        if (step.verdict() == Verdict.CHANGED && entry != null && !entry.resend()) {
            tally.add(Extra.GUARDED_CHANGES, 1);
        }
    }

    /** Only rows that need work get per-field digests, so tracking costs little on an ordinary day. */
    private WorkItem tracked(WorkItem item, Fingerprinter tracker, Row row) {
        Bytes digests = tracker.fieldDigests(row, item.key());
        Entry entry = item.stored();
        List<String> changed = entry != null && item.verdict() == Verdict.CHANGED
                ? FieldDigests.changed(entry.fields(), digests, row.columns())
                : null;
        if (changed != null) {
            changed.forEach(field -> tally.fields().merge(field, 1L, Long::sum));
        }
        var intent = new Intent(kind, item.intent().fingerprint(), digests, 0);
        return new WorkItem(item.key(), intent, entry, item.verdict(), item.position(), item.row(), item.reason());
    }

    private Intent intent(Bytes fingerprint) {
        return fingerprint.isEmpty() ? PRESENT : Intent.of(kind, fingerprint);
    }

    private BlockWriter writer(String name) {
        return new BlockWriter(context.spool(), view.name() + "/plan/" + shard + "." + name);
    }

    private record Unsettled(int slot, Position position) {}
}
