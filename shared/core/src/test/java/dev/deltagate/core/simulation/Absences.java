package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one view's snapshots have lacked, and so which deletes they may send. */
final class Absences {
    private final View view;
    /** By key, the snapshots begun since one that had the key was applied alone. */
    private final Map<String, List<Submission>> since = new HashMap<>();
    /** The snapshots with an unreadable row that may have made the next run tolerate one. */
    private final List<Submission> precedents = new ArrayList<>();
    /** The snapshots that must withhold their deletes. */
    private final Set<Submission> withholding = new HashSet<>();

    Absences(View view) {
        this.view = view;
    }

    void began(Submission snapshot) {
        Product.SKUS.forEach(
                sku -> since.computeIfAbsent(sku, first -> new ArrayList<>()).add(snapshot));
        if (snapshot.unreadable) {
            withholding.removeIf(Submission::running);
            if (precedents.isEmpty() && snapshot.run.mode() != Mode.FORCE) {
                withholding.add(snapshot);
            }
            precedents.add(snapshot);
        }
    }

    /** Takes a snapshot that was applied, and whether it is known to have lacked a stored key. */
    void applied(Submission snapshot, boolean lackedAKey) {
        if (snapshot.overlapped) {
            return;
        }
        snapshot.rows.forEach(row -> since.get(row.sku()).clear());
        if (!snapshot.unreadable || (withholding.contains(snapshot) && lackedAKey)) {
            precedents.clear();
        }
    }

    boolean mayDelete(Submission sender) {
        return sender.run.deletesIn(view) && !withholding.contains(sender);
    }

    /** A retry is not another snapshot, unless one that ran alongside has taken its number. */
    boolean due(String sku) {
        List<Submission> snapshots = since.getOrDefault(sku, List.of());
        boolean renumbered = snapshots.stream().anyMatch(it -> it.overlapped && it.has(sku));
        return snapshots.stream()
                        .filter(it -> !it.has(sku) && mayDelete(it))
                        .map(it -> renumbered ? it.toString() : it.run.id())
                        .distinct()
                        .count()
                >= view.deleteAfter();
    }
}
