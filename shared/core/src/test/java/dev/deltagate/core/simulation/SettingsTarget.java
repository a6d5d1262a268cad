package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The direct target of a feed whose settings change. It keeps whole rows, and goes by nothing but their order. */
final class SettingsTarget extends Downstream {
    /** By key: the row that the target holds, and those that a migration may have adopted in its place. */
    private final Map<String, Set<Product>> held = new TreeMap<>();
    /** By key: the values of {@link Settings#newKey} under which it was sent since it was last deleted. */
    private final Map<String, Set<Boolean>> sentUnder = new HashMap<>();
    /** The settings that the ledger may have. */
    private final Set<Settings> possible = new HashSet<>();

    private final List<Submission> migrations = new ArrayList<>();
    private final Absences absences;
    private boolean keyForced;
    /** The last file, if it was applied alone and in full, and nothing has begun since. */
    private @Nullable Submission steady;
    /** The migration that followed such a file, which must send exactly what differs from it. */
    private @Nullable Exact exact;

    SettingsTarget(Timeline time, View view, World.Terms terms) {
        super(time, view, terms);
        absences = new Absences(view);
    }

    /** Whether a call with these settings may meet a ledger that has another key. */
    boolean mayChangeKey(Settings settings) {
        return possible.stream().anyMatch(other -> other.newKey() != settings.newKey());
    }

    /** Someone loads the rows into the target by other means, and will store them as a baseline. */
    void load(List<Product> rows) {
        if (view.snapshot()) {
            held.clear();
            sentUnder.clear();
        }
        rows.forEach(this::written);
    }

    @Override
    void written(Product row) {
        held.put(row.sku(), new HashSet<>(Set.of(row)));
        adopt();
    }

    @Override
    void arrived(Delivered change, Submission sender, boolean dropped) {
        if (change.row() == null) {
            time.require(
                    absences.mayDelete(sender) && !sender.has(change.sku()),
                    () -> sender + " may not delete: " + change);
            time.require(absences.due(change.sku()), () -> "deleted before deletes.after: " + change);
            held.remove(change.sku());
            sentUnder.remove(change.sku());
            return;
        }
        written(change.row());
        // A migration sends under the key that it found.
        if (sender.run.mode() != Mode.MIGRATE) {
            sentUnder.computeIfAbsent(change.sku(), first -> new HashSet<>()).add(sender.settings.newKey());
        }
        if (exact != null && exact.migration == sender) {
            exact.sent.add(change.sku());
        }
    }

    @Override
    void marking(Submission submission) {
        boolean releases = submission.run == null && submission.settings != null;
        if (releases) {
            keyForced |= mayChangeKey(submission.settings);
            possible.add(submission.settings);
        }
        steady = null;
        adopt();
    }

    @Override
    void began(Submission submission) {
        Mode mode = submission.run.mode();
        keyForced |= mode.passesHolds() && mayChangeKey(submission.settings);
        if (mode == Mode.MIGRATE) {
            migrations.add(submission);
            exact = steady == null ? null : new Exact(steady, submission, new HashSet<>());
        }
        if (submission.run.deletesIn(view)) {
            absences.began(submission);
        }
        possible.add(submission.settings);
        steady = null;
        adopt();
    }

    /** A migration takes each row that is unchanged under the old settings for the one that the target holds. */
    private void adopt() {
        migrations.removeIf(migration -> !migration.running());
        // Once for each, since one may adopt what another has adopted.
        for (int round = 0; round < migrations.size(); round++) {
            for (Product row :
                    migrations.stream().flatMap(it -> it.rows.stream()).toList()) {
                if (possible.stream().anyMatch(old -> holds(old, row))) {
                    held.get(row.sku()).add(row);
                }
            }
        }
    }

    @Override
    void applied(Submission submission, boolean binding) {
        if (!binding || submission.refused) {
            return;
        }
        expectRows(submission.settings, submission.rows);
        if (submission.run.mode() == Mode.MIGRATE) {
            if (exact != null && exact.migration == submission && !submission.failed) {
                expectOnlyDifferences(exact);
            }
        } else if (!submission.run.page()) {
            possible.retainAll(Set.of(submission.settings));
            // A claim that lands late puts its keys in doubt, and so they are sent again.
            steady = submission.afterFailure ? null : submission;
            if (view.snapshot()) {
                absences.applied(submission, false);
            }
        }
    }

    /** Requires the promise after clean runs, of which only the first may be held for its settings, and then silence. */
    void settle(Client client, Upload upload) {
        for (int run = 0; run < view.deleteAfter(); run++) {
            Report report = client.file(upload).orElseThrow();
            boolean forces = report.status() == Status.HELD && (run == 0 || World.deletesTooMany(report));
            Status status = (forces ? client.file(upload.in(Mode.FORCE)).orElseThrow() : report).status();
            time.require(status == Status.APPLIED, () -> "the clean run is " + status);
        }
        expect(upload.settings(), upload.rows());
        int sent = delivered.size();
        Status last = client.file(upload).orElseThrow().status();
        time.require(
                last == Status.APPLIED && delivered.size() == sent, () -> "the run after the clean run was not silent");
        time.throwIfBroken();
    }

    /** Requires the target to hold the source. A snapshot's holds nothing else, but for what a forced key left behind. */
    private void expect(Settings settings, List<Product> source) {
        expectRows(settings, source);
        for (String sku : view.snapshot() ? held.keySet() : Set.<String>of()) {
            boolean stranded =
                    keyForced && !sentUnder.getOrDefault(sku, Set.of()).contains(settings.newKey());
            boolean wanted = source.stream().anyMatch(row -> row.sku().equals(sku));
            time.require(wanted || stranded, () -> "the delete of " + sku + " is lost");
        }
    }

    private void expectRows(Settings settings, List<Product> rows) {
        for (Product row : rows) {
            time.require(
                    holds(settings, row),
                    () -> "a change is lost: the source has " + row + ", and the target " + held.get(row.sku()));
        }
    }

    private void expectOnlyDifferences(Exact run) {
        Settings old = run.before.settings;
        // Unless it is a snapshot, the view may know column b from an earlier file.
        if (old.variant() == Settings.Variant.NO_COLUMN_B && !view.snapshot()) {
            return;
        }
        for (Product row : run.migration.rows) {
            if (run.before.has(row.sku())) {
                boolean same = run.before.rows.stream().anyMatch(it -> it.sku().equals(row.sku()) && old.same(it, row));
                time.require(
                        same != run.sent.contains(row.sku()),
                        () -> "the migration " + (same ? "sent the unchanged " : "swallowed the changed ") + row);
            }
        }
    }

    private boolean holds(Settings settings, Product row) {
        return held.getOrDefault(row.sku(), Set.of()).stream().anyMatch(it -> settings.same(it, row));
    }

    private record Exact(Submission before, Submission migration, Set<String> sent) {}
}
