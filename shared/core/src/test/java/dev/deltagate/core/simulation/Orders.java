package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The consumer of a time window, which buys once for each message id. */
final class Orders extends Downstream {
    private final long window;

    /** Clocks disagree, expiry is in whole seconds, and a sequence may run a little ahead of the clock. */
    private final long slack;

    private final Map<String, Purchase> purchases = new LinkedHashMap<>();
    private final List<Submission> submissions = new ArrayList<>();
    private final List<Submission> marks = new ArrayList<>();

    Orders(Timeline time, View view, World.Terms terms) {
        super(time, view, terms);
        this.window = view.window().toMillis();
        this.slack = terms.skew() + 1_100;
    }

    @Override
    void arrived(Delivered change, Submission sender, boolean dropped) {
        Purchase purchase = purchases.computeIfAbsent(
                change.id(), id -> new Purchase(change.row().order(), sender, time.now()));
        purchase.last = time.now();
        purchase.runs.add(sender.run.id());
    }

    @Override
    void began(Submission submission) {
        submissions.add(submission);
    }

    /** No order is lost. A retry may reuse an id for one window, and then opens another. */
    @Override
    void applied(Submission submission, boolean binding) {
        long since = submission.start - window - slack;
        for (Product row : submission.refused ? List.<Product>of() : submission.rows) {
            String order = row.order();
            long oldest = retriedSince(order, since - window - slack);
            boolean bought = purchases.values().stream()
                    .anyMatch(it -> it.order.equals(order)
                            && it.last >= since
                            && (it.first >= oldest || repeatedSince(it, oldest)));
            boolean committed = marks.stream().anyMatch(it -> it.run == null && it.end >= since && has(it, order));
            time.require(bought || committed, () -> "order " + order + " of " + submission + " is lost");
        }
    }

    @Override
    void written(Product row) {
        // The caller's own purchases carry no id: check reserves nothing.
    }

    @Override
    void marking(Submission submission) {
        marks.add(submission);
        submissions.add(submission);
    }

    /** No order is bought twice: each id's window began during an attempt, and after the last id's had ended. */
    @Override
    void ended() {
        var free = new HashMap<String, Long>();
        for (Purchase purchase : purchases.values()) {
            long earliest = free.getOrDefault(purchase.order, 0L);
            long began = submissions.stream()
                    .filter(it -> it == purchase.sender || (it.disturbed && has(it, purchase.order)))
                    .filter(it -> it.end >= earliest)
                    .mapToLong(it -> Math.max(it.start, earliest))
                    .min()
                    .orElse(Long.MAX_VALUE);
            time.require(
                    began <= purchase.first,
                    () -> "order " + purchase.order + " passed twice in a window, at " + Traces.clock(purchase.first));
            free.put(purchase.order, began + window - slack);
        }
    }

    /** Attempts that fail, each within a window of the next, are retries of one order however long they go on. */
    private long retriedSince(String order, long since) {
        long earlier = submissions.stream()
                .filter(it -> (it.failed || it.refused) && has(it, order) && it.end >= since)
                .mapToLong(it -> it.start - window - slack)
                .min()
                .orElse(since);
        return earlier < since ? retriedSince(order, earlier) : since;
    }

    /** Asking for a run again makes its orders' next attempts retries, which carry their ids. */
    private boolean repeatedSince(Purchase purchase, long since) {
        return marks.stream().anyMatch(it -> purchase.runs.contains(it.repeats) && it.end >= since);
    }

    private static boolean has(Submission submission, String order) {
        return submission.rows.stream().anyMatch(row -> row.order().equals(order));
    }

    private static final class Purchase {
        final String order;
        final Submission sender;
        final long first;
        final Set<String> runs = new HashSet<>();
        long last;

        Purchase(String order, Submission sender, long first) {
            this.order = order;
            this.sender = sender;
            this.first = first;
        }
    }
}
