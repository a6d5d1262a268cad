package dev.deltagate.core.admin;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.internal.apply.Applier;
import dev.deltagate.core.internal.apply.Batches;
import dev.deltagate.core.internal.apply.SentKeys;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.internal.work.ShardCache;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.RunStore;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.runtime.Scheduler;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Erases keys, or a whole feed, and sends nothing. A call that fails is safe to repeat, and must be. */
public record Eraser(ManagedLedger ledger, Scheduler scheduler) {
    /** Returns whether the ledger held anything. */
    public boolean eraseFeed(String feed) {
        ManagedLedger.Inventory inventory = ledger.inventory(feed);
        for (Keyspace space : inventory.keyspaces()) {
            Generation.requireIdle(space, ledger.heads(space, Key.ALL_SHARDS), scheduler.now());
        }
        ledger.erase(feed);
        ledger.scrub(feed);
        return !inventory.keyspaces().isEmpty() || !inventory.documents().isEmpty();
    }

    /**
     * Erases keys from every generation, from the lists of what runs sent, and from reports.
     *
     * @param viewName null for every view, those that have left the feed file included
     * @return the number of entries erased, by view
     */
    public Map<String, Long> eraseKeys(Feed feed, @Nullable String viewName, List<String> typed) {
        ManagedLedger.Inventory inventory = ledger.inventory(feed.name());
        var states = new ViewStates(ledger.documents(), scheduler, feed);
        List<Generation> generations = inventory.keyspaces().stream()
                .filter(space -> viewName == null || space.view().equals(viewName))
                .map(space -> Generation.of(space, feed, states))
                .filter(generation -> generation.view().keyed())
                .toList();
        var keys = new NamedKeys(feed.viewsSharingAKey(viewName, "--view"), generations, typed);

        var erased = new TreeMap<String, Long>();
        generations.forEach(
                generation -> erased.merge(generation.space().view(), eraseEntries(generation, keys), Long::sum));
        inventory.documents().forEach(address -> eraseMentions(address, keys));
        ledger.scrub(feed.name());
        return erased;
    }

    /** Under the lease, which first turns keys in doubt into entries, so that no head keeps one either. */
    private long eraseEntries(Generation generation, NamedKeys named) {
        Keyspace space = generation.space();
        Set<Key> keys = new LinkedHashSet<>(named.in(space));
        if (!generation.current()) {
            Consumer<Key> consider = key -> {
                if (named.includes(space, key)) {
                    keys.add(key);
                }
            };
            ledger.heads(space, Key.ALL_SHARDS)
                    .values()
                    .forEach(head -> head.doubt().forEach(consider));
            Key.ALL_SHARDS.forEach(shard -> ledger.scan(space, shard, (key, entry) -> consider.accept(key)));
        }
        var services = new Services(ledger, scheduler, new ShardCache(0));
        var applier = new Applier(services, space, generation.classifier(), Resources.NO_DEADLINE, Map.of(), null);
        var erased = new AtomicLong();
        var items = keys.stream()
                .map(key -> WorkItem.of(key, Intent.of(Intent.Kind.FORGET)))
                .iterator();
        while (items.hasNext()) {
            applier.apply(
                    Batches.next(items, ledger.tuning(), Integer.MAX_VALUE),
                    decision -> erased.addAndGet(decision.step().writes() ? 1 : 0));
        }
        return erased.get();
    }

    private void eraseMentions(ManagedLedger.Address address, NamedKeys keys) {
        Documents documents = ledger.documents();
        boolean sent = SentKeys.areIn(address.folder());
        if (!sent && !RunStore.areIn(address.folder())) {
            return;
        }
        Documents.Document stored =
                documents.get(address.folder(), address.name()).orElse(null);
        if (stored == null) {
            // It has expired, and may lie there for days yet.
            documents.delete(address.folder(), address.name());
            return;
        }
        String text = sent ? SentKeys.without(stored.text(), keys::includes) : reportWithout(stored.text(), keys);
        if (!text.equals(stored.text())) {
            documents.put(
                    address.folder(), new Documents.Document(stored.name(), stored.revision(), text, stored.expires()));
        }
    }

    /** A reason or a warning may give a key as an example. */
    private static String reportWithout(String json, NamedKeys keys) {
        Report report = Report.fromJson(json);
        UnaryOperator<String> clean =
                text -> keys.appearIn(text) ? "(erased, since it may have named a forgotten key)" : text;
        String reason = report.reason() == null ? null : clean.apply(report.reason());
        Report cleaned = report.ended(
                report.status(), reason, report.warnings().stream().map(clean).toList(), report.read(), report.views());
        return cleaned.equals(report) ? json : cleaned.toJson();
    }
}
