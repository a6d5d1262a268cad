package dev.deltagate.core.internal.job;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.apply.Applier;
import dev.deltagate.core.internal.apply.Batches;
import dev.deltagate.core.internal.apply.Decision;
import dev.deltagate.core.internal.apply.SentKeys;
import dev.deltagate.core.internal.plan.Classifier;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.FingerprintSettings;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.report.CommitResult;
import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Changes entries without sending anything: commits and resends. Like runs, they take each shard's lease. */
public record CommitAndResend(Services services, Feed feed, long deadline) {
    public CommitResult commit(List<String> texts) {
        if (texts.size() > Limits.PAGE_RECORDS * feed.views().size()) {
            throw DeltagateException.limit("a commit takes at most " + Limits.PAGE_RECORDS + " tokens per view");
        }
        var byKeyspace = new LinkedHashMap<Keyspace, List<CheckToken>>();
        for (int index = 0; index < texts.size(); index++) {
            CheckToken token =
                    CheckToken.decode(texts.get(index)).filter(this::isOurs).orElse(null);
            if (token == null) {
                throw DeltagateException.input(
                        "tokens[" + index + "] is not a token that check gave for feed " + feed.name());
            }
            byKeyspace
                    .computeIfAbsent(token.space(), space -> new ArrayList<>())
                    .add(token);
        }
        long superseded = 0;
        for (var space : byKeyspace.entrySet()) {
            superseded += commit(space.getKey(), space.getValue());
        }
        return new CommitResult(texts.size() - superseded, superseded);
    }

    /** Returns how many of the tokens were superseded. */
    private long commit(Keyspace space, List<CheckToken> tokens) {
        View view = feed.view(space.view());
        if (!view.usesLedger()) {
            return 0;
        }
        Edition edition = services.states(feed).read(view).state().edition();
        if (!space.equals(edition.space(feed, view.name()))) {
            return tokens.size();
        }
        // Of two tokens for one key the older is superseded, which marks the key whatever the other says.
        var oldest = new LinkedHashMap<Key, Intent>();
        tokens.stream()
                .filter(token -> token.key().utf8().length > 0)
                .forEach(token -> oldest.merge(token.key(), token.intent(), (a, b) -> a.stamp() <= b.stamp() ? a : b));
        var items = new ArrayList<WorkItem>();
        oldest.forEach((key, intent) -> items.add(WorkItem.of(key, intent)));
        var marked = new HashSet<Key>();
        apply(view, edition, items, decision -> {
            Entry entry = decision.step().entry();
            if (entry != null && entry.resend()) {
                marked.add(decision.item().key());
            }
        });
        return tokens.stream().filter(token -> marked.contains(token.key())).count();
    }

    public void resend(View view, Collection<Key> keys) {
        Intent intent = Intent.of(Intent.Kind.RESEND);
        var items = keys.stream().distinct().map(key -> WorkItem.of(key, intent));
        apply(view, keyedEdition(view), items.toList(), done -> {});
    }

    public long resendAll(View view) {
        Edition edition = keyedEdition(view);
        Keyspace space = edition.space(feed, view.name());
        Intent intent = Intent.of(Intent.Kind.RESEND_STORED);
        var stored = new AtomicLong();
        var items = new ArrayList<WorkItem>();
        Map<Integer, Head> heads = services.ledger().heads(space, Key.ALL_SHARDS);
        for (int shard : Key.ALL_SHARDS) {
            long now = services.scheduler().now();
            // A key in doubt may have been sent already, and get its entry only after the scan.
            var keys = new LinkedHashSet<>(requireNonNull(heads.get(shard)).doubt());
            services.ledger().scan(space, shard, (key, entry) -> {
                stored.addAndGet(entry.expiredAt(now) ? 0 : 1);
                // Passing over finished keys lets a call that ran out of time be repeated until it is done.
                if (!entry.resend() || entry.stamp() != 0) {
                    keys.add(key);
                }
            });
            keys.forEach(key -> items.add(WorkItem.of(key, intent)));
            if (items.size() >= services.ledger().tuning().batchKeys() || shard == Key.SHARDS - 1) {
                apply(view, edition, items, done -> {});
                items.clear();
            }
        }
        return stored.get();
    }

    /** Marks what a run sent, and returns the number of keys by view. A delete is repeated outside the guard. */
    public Map<String, Long> resendRun(Report report, int tasks) {
        var marked = new LinkedHashMap<String, Long>();
        feed.views().stream().filter(View::usesLedger).forEach(view -> marked.put(view.name(), 0L));
        for (int task = 0; task < tasks; task++) {
            new SentKeys(services.ledger().documents(), feed.name(), report.run(), task)
                    .forEach(batch ->
                            marked.computeIfPresent(batch.space().view(), (view, before) -> before + resend(batch)));
        }
        boolean sends = !report.mode().equals(Mode.BASELINE.toString()) && report.status() == Status.APPLIED;
        boolean expired = report.started().plus(SentKeys.KEPT).toEpochMilli()
                <= services.scheduler().now();
        for (var view : marked.entrySet()) {
            Counts counts = report.views().get(view.getKey());
            if (sends && counts != null && counts.sent() > 0 && (expired || view.getValue() == 0)) {
                throw DeltagateException.conflict("the keys of run " + report.run()
                        + " are no longer kept, or never were; resend all keys, or name them");
            }
        }
        return marked;
    }

    private long resend(SentKeys.Batch batch) {
        View view = feed.view(batch.space().view());
        Edition edition = services.states(feed).read(view).state().edition();
        if (edition.generation() != batch.space().generation()) {
            throw DeltagateException.conflict(
                    "view " + view.name() + " has had another key since that run; resend all keys");
        }
        List<WorkItem> items = batch.repeats(view);
        apply(view, edition, items, done -> {});
        return items.size();
    }

    private Edition keyedEdition(View view) {
        if (!view.keyed()) {
            throw DeltagateException.input("view " + view.name() + " has no key, so it has nothing to resend");
        }
        VersionedViewState known = services.states(feed).read(view);
        FingerprintSettings stored = known.state().settings();
        if (!stored.sameKey(FingerprintSettings.of(view))) {
            throw DeltagateException.conflict("the ledger of view " + view.name() + " was built with "
                    + stored.describeKey() + "; use the same key, or release the feed's new settings first");
        }
        // The stored key settings say how to read these keys when a snapshot deletes them.
        return services.states(feed).update(view, known, state -> state).state().edition();
    }

    private void apply(View view, Edition edition, List<WorkItem> items, Consumer<Decision> settled) {
        Keyspace space = edition.space(feed, view.name());
        var applier = new Applier(services, space, new Classifier(view, edition), deadline, Map.of(), null);
        Ledger.Tuning tuning = services.ledger().tuning();
        for (var rest = items.iterator(); rest.hasNext(); ) {
            applier.apply(Batches.next(rest, tuning, Integer.MAX_VALUE), settled);
        }
    }

    private boolean isOurs(CheckToken token) {
        return token.space().feed().equals(feed.name())
                && token.key().utf8().length <= Limits.KEY_BYTES
                && feed.views().stream()
                        .anyMatch(view -> view.name().equals(token.space().view()));
    }
}
