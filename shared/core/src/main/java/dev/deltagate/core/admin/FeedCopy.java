package dev.deltagate.core.admin;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.internal.plan.Classifier;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.runtime.Scheduler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a feed to another ledger, with all that it owes. The copy first takes every head there, which keeps runs from
 * working on half a ledger, and frees them last. A call that fails is safe to repeat, even after more runs at the source.
 */
public final class FeedCopy {
    private final Feed feed;
    private final ManagedLedger from;
    private final Ledger to;
    private final Scheduler scheduler;

    /** Holds the note that everything has been copied, from then until the last head is free. */
    private final Documents.Folder notes;

    /** Whether a write's outcome was unknown, so that it may land once more. */
    private volatile boolean unsettled;

    public FeedCopy(Feed feed, ManagedLedger from, Ledger to, Scheduler scheduler) {
        this.feed = feed;
        this.from = from;
        this.to = to;
        this.scheduler = scheduler;
        this.notes = new Documents.Folder(feed.name(), "copy");
    }

    /**
     * Returns about how many keys the feed has.
     *
     * @throws DeltagateException {@code CONFLICT} if the other ledger has the feed already
     */
    public long run(Progress progress) {
        ManagedLedger.Inventory inventory = from.inventory(feed.name());
        if (inventory.keyspaces().isEmpty()) {
            throw DeltagateException.notFound(
                    "feed " + feed.name() + " has no keys in its ledger, so there is nothing to copy");
        }
        Map<Keyspace, Map<Integer, Head>> heads = heads(from, inventory);
        heads.forEach((space, some) -> Generation.requireIdle(space, some, scheduler.now()));
        // Every write raises a seq, so the sum tells one state of the source from another.
        var copied = new Documents.Document(
                "copied", 1, Long.toString(all(heads).mapToLong(Head::seq).sum()), 0);

        var states = new ViewStates(from.documents(), scheduler, feed);
        if (!to.documents().get(notes, copied.name()).equals(Optional.of(copied))) {
            takeHeads(heads(to, inventory));
            scheduler.map(List.copyOf(inventory.documents()), to.tuning().parallelism(), this::copyDocument);
            heads.forEach((space, some) -> {
                Generation generation = Generation.of(space, feed, states);
                some.forEach((shard, head) -> {
                    copyShard(generation, shard, head);
                    progress.advance(Progress.Phase.APPLYING, 1, (long) heads.size() * Key.SHARDS);
                });
            });
            if (!heads(from, inventory).equals(heads)) {
                throw DeltagateException.busy(
                        "feed " + feed.name() + " ran while it was copied; stop its runs, and copy it again");
            }
            to.documents().put(notes, copied);
        }
        heads.forEach((space, some) -> freeHeads(Generation.of(space, feed, states), some));
        to.documents().delete(notes, copied.name());
        return all(heads).mapToLong(head -> head.entriesAt(scheduler.now())).sum();
    }

    private void takeHeads(Map<Keyspace, Map<Integer, Head>> found) {
        boolean resumed = all(found).anyMatch(Head::copying);
        if (all(found).anyMatch(head -> head.seq() != 0 && !head.copying())
                || (!resumed && new ViewStates(to.documents(), scheduler, feed).any())) {
            throw thereAlready();
        }
        // An earlier attempt's note is for a state that the source has left.
        to.documents().delete(notes, "copied");
        found.forEach((space, heads) -> {
            var swaps = new ArrayList<Ledger.Swap>();
            heads.forEach((shard, head) -> swaps.add(
                    new Ledger.Swap(shard, head.seq(), new Head(head.seq() + 1, Head.COPY, 0, 0, List.of(), 0, 0))));
            swap(space, swaps);
        });
    }

    private boolean copyDocument(ManagedLedger.Address address) {
        Optional<Documents.Document> document = from.documents().get(address.folder(), address.name());
        document.ifPresent(it -> to.documents().put(address.folder(), it));
        return document.isPresent();
    }

    /** Writes only what differs there, so a repeat goes on where the last attempt stopped. */
    private void copyShard(Generation generation, int shard, Head head) {
        var entries = new HashMap<Key, @Nullable Entry>();
        from.scan(generation.space(), shard, entries::put);
        // As resend marks, since one ledger's list of keys in doubt may be too long for the other's head.
        Classifier classifier = generation.classifier();
        head.doubt()
                .forEach(key ->
                        entries.put(key, classifier.doubted(key, entries.get(key), scheduler.now(), head.claimed())));
        to.scan(generation.space(), shard, (key, there) -> {
            if (!entries.remove(key, there)) {
                entries.putIfAbsent(key, null);
            }
        });
        var writes = new ArrayList<Ledger.Write>();
        entries.forEach((key, entry) -> writes.add(new Ledger.Write(key, entry)));
        if (!to.write(generation.space(), writes, () -> {}).isEmpty()) {
            unsettled = true;
        }
    }

    /** Each {@code seq} passes the source's, so that {@code sequence} keeps rising whatever the clocks say. */
    private void freeHeads(Generation generation, Map<Integer, Head> source) {
        long now = scheduler.now();
        long owner = unsettled ? scheduler.random() | 1 : 0;
        long deadline = unsettled ? now + 3 * Ledger.CALL_MILLIS : 0;
        var swaps = new ArrayList<Ledger.Swap>();
        to.heads(generation.space(), Key.ALL_SHARDS).forEach((shard, taken) -> {
            Head head = requireNonNull(source.get(shard));
            long seq = Math.max(now, Math.max(head.seq(), taken.seq()) + 1);
            long expires = Math.max(
                    head.expires(),
                    head.doubt().isEmpty() ? 0 : generation.classifier().horizon(now));
            if (taken.copying()) {
                swaps.add(new Ledger.Swap(
                        shard, taken.seq(), new Head(seq, owner, deadline, 0, List.of(), head.entries(), expires)));
            }
        });
        swap(generation.space(), swaps);
    }

    private void swap(Keyspace space, List<Ledger.Swap> swaps) {
        if (to.swap(space, swaps).size() < swaps.size()) {
            throw DeltagateException.busy(
                    "the copy of feed " + feed.name() + " met another writer, or lost an answer; copy it again");
        }
    }

    private DeltagateException thereAlready() {
        return DeltagateException.conflict("feed " + feed.name()
                + " is in that ledger already; to replace it, first erase it there with deltagate forget " + feed.name()
                + " --all and its --table or --stack");
    }

    private static Map<Keyspace, Map<Integer, Head>> heads(Ledger ledger, ManagedLedger.Inventory inventory) {
        return inventory.keyspaces().stream()
                .collect(Collectors.toMap(space -> space, space -> ledger.heads(space, Key.ALL_SHARDS)));
    }

    private static Stream<Head> all(Map<Keyspace, Map<Integer, Head>> heads) {
        return heads.values().stream().flatMap(some -> some.values().stream());
    }
}
