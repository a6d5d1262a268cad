package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The consumers of a keyed view: one trusts the queue's order, and one goes by sequence. */
final class Target extends Downstream {
    private final Map<String, String> byOrder = new TreeMap<>();
    private final Map<String, String> bySequence = new TreeMap<>();
    private final Map<String, History> keys = new HashMap<>();
    private final Absences absences;
    private final Set<Submission> outdated = new HashSet<>();
    private String newestSent = "";

    Target(Timeline time, View view, World.Terms terms) {
        super(time, view, terms);
        this.absences = new Absences(view);
    }

    /** Someone damages the target's copy, and will ask for it again by name. */
    void spoil(String sku) {
        hold(sku, "spoilt");
        history(sku).named = true;
    }

    /** The target turns out not to have kept what a run sent. Returns the keys that the run sent. */
    List<String> lose(String run) {
        var sent = new ArrayList<String>();
        for (String sku : Product.SKUS) {
            History key = history(sku);
            Delivered change = key.byRun.get(run);
            if (change != null) {
                sent.add(sku);
                key.named |= change.row() == null;
                if (change.equals(key.last) && !key.overwritten) {
                    hold(sku, "lost");
                }
            }
        }
        return sent;
    }

    /** Someone empties the target, and will ask for everything again. */
    void wipe() {
        byOrder.clear();
        bySequence.clear();
    }

    @Override
    void arrived(Delivered change, Submission sender, boolean dropped) {
        History key = history(change.sku());
        String content = content(change);
        if (!dropped) {
            byOrder.compute(change.sku(), (sku, old) -> content);
        }
        // A hidden retry is the only thing that may repeat a sequence, or bring an old one.
        String known = key.ids.putIfAbsent(change.sequence(), change.id());
        if (known != null) {
            time.require(known.equals(change.id()), () -> "two messages share a sequence: " + change);
            return;
        }
        Delivered last = key.last;
        if (last != null) {
            time.require(change.sequence() > last.sequence(), () -> "the sequence fell: " + change + " after " + last);
            time.require(change.group().equals(last.group()), () -> "the key changed its group: " + change);
        }
        if (terms.calm() && Objects.equals(content, last == null ? null : content(last))) {
            boolean forgotten =
                    view.ttl() != null && time.now() - key.seen >= view.ttl().toMillis() - terms.skew();
            time.require(forgotten || key.repeatsAllowed-- > 0, () -> "sent twice without a fault: " + change);
        }
        checkSnapshot(change, sender, key);
        bySequence.compute(change.sku(), (sku, old) -> content);
        key.last = change;
        key.overwritten = false;
        key.byRun.put(sender.run.id(), change);
        key.seen = Math.max(key.seen, sender.start);
    }

    private void checkSnapshot(Delivered change, Submission sender, History key) {
        time.require(!outdated.contains(sender), () -> "an old snapshot overwrote a newer one: " + change);
        if (sender.run.arrival().compareTo(newestSent) > 0) {
            newestSent = sender.run.arrival();
        }
        if (change.row() == null) {
            time.require(absences.mayDelete(sender), () -> sender + " may not delete: " + change);
            time.require(key.named || absences.due(change.sku()), () -> "deleted before deletes.after: " + change);
        }
    }

    @Override
    void began(Submission submission) {
        Run run = submission.run;
        if (!run.deletesIn(view)) {
            return;
        }
        if (!run.arrival().isEmpty() && run.arrival().compareTo(newestSent) < 0) {
            outdated.add(submission);
        }
        if (run.mode() != Mode.DRY_RUN) {
            absences.began(submission);
        }
    }

    @Override
    void applied(Submission submission, boolean binding) {
        var source = new TreeMap<String, String>();
        boolean snapshot = submission.run.deletesIn(view);
        for (Product row : submission.rows) {
            source.put(row.sku(), row.seenBy(view));
            History key = history(row.sku());
            key.seen = Math.max(key.seen, submission.start);
        }
        if (snapshot) {
            absences.applied(
                    submission, byOrder.keySet().stream().anyMatch(sku -> !submission.has(sku) && !history(sku).named));
        }
        if (binding && !submission.refused) {
            boolean deletes = !submission.unreadable || submission.run.mode() == Mode.FORCE;
            expect(source, snapshot && view.deleteAfter() == 1 && deletes);
        }
    }

    /** Requires both consumers to hold the source and, if {@code exactly}, nothing else. */
    void expect(Map<String, String> source, boolean exactly) {
        for (Map<String, String> held : List.of(byOrder, bySequence)) {
            boolean same = exactly ? held.equals(source) : held.entrySet().containsAll(source.entrySet());
            time.require(
                    same,
                    () -> "a change is lost in view " + view.name() + ": the source has " + source
                            + ", the consumer by order " + byOrder + ", the consumer by sequence " + bySequence);
        }
    }

    @Override
    void written(Product row) {
        hold(row.sku(), row.seenBy(view));
        history(row.sku()).overwritten = true;
    }

    @Override
    void marking(Submission submission) {
        submission.rows.forEach(row -> history(row.sku()).repeatsAllowed++);
    }

    private void hold(String sku, String content) {
        byOrder.put(sku, content);
        bySequence.put(sku, content);
    }

    private @Nullable String content(Delivered change) {
        return change.row() == null ? null : change.row().seenBy(view);
    }

    private History history(String sku) {
        return keys.computeIfAbsent(sku, first -> new History());
    }

    private static final class History {
        final Map<Long, String> ids = new HashMap<>();

        /** The last change that each run sent. */
        final Map<String, Delivered> byRun = new HashMap<>();

        @Nullable
        Delivered last;

        long seen;
        int repeatsAllowed;
        boolean named;
        /** Whether a caller has written the record since the last change arrived. */
        boolean overwritten;
    }
}
