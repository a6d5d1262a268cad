package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.View;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** The consumer of a view with a scope and a filter. */
final class ScopeTarget extends Downstream {
    static final String DRAFT = "draft";
    /** One name starts with the other. */
    static final List<String> SITES = List.of("N", "NW");

    private final Map<String, Product> held = new TreeMap<>();
    private final Map<String, Delivered> last = new HashMap<>();
    private final Set<String> ids = new HashSet<>();
    private final Set<String> checked = new HashSet<>();
    /** By site, the newest upload that has begun, and the newest that has sent something. */
    private final Map<String, String> newestBegun = new HashMap<>();

    private final Map<String, String> newestSent = new HashMap<>();
    private final Map<Submission, Map<String, String>> sentBefore = new HashMap<>();

    ScopeTarget(Timeline time, View view, World.Terms terms) {
        super(time, view, terms);
    }

    static String siteOf(String sku) {
        return SITES.get(Product.SKUS.indexOf(sku) % SITES.size());
    }

    @Override
    void arrived(Delivered change, Submission sender, boolean dropped) {
        String sku = change.sku();
        String site = siteOf(sku);
        if (!dropped) {
            held.compute(sku, (same, old) -> change.row());
        }
        if (!ids.add(change.id())) {
            return;
        }
        Delivered before = last.put(sku, change);
        time.require(before == null || change.sequence() > before.sequence(), () -> "the sequence fell: " + change);
        time.require(
                !terms.calm()
                        || checked.contains(sku)
                        || !Objects.equals(change.row(), before == null ? null : before.row()),
                () -> "sent twice without a fault: " + change);
        time.require(names(sender.rows, site), () -> sender + " reached into another scope: " + change);
        boolean draft = sender.rows.contains(new Product(sku, DRAFT, site));
        boolean gone = draft || (!sender.has(sku) && !sender.run.page());
        time.require(gone == (change.row() == null), () -> sender + " had no ground for " + change);
        time.require(
                !older(sender.run.arrival(), sentBefore.get(sender), site),
                () -> "an old snapshot overwrote a newer one: " + change);
        raise(newestSent, site, sender.run.arrival());
    }

    @Override
    void began(Submission submission) {
        sentBefore.put(submission, Map.copyOf(newestSent));
        submission.rows.forEach(row -> raise(newestBegun, row.b(), submission.run.arrival()));
    }

    void superseded(Upload upload) {
        time.require(
                upload.rows().stream().allMatch(row -> older(upload.arrival(), newestBegun, row.b())),
                () -> "superseded by another site's file: " + upload);
    }

    @Override
    void applied(Submission submission, boolean binding) {
        for (String site : SITES) {
            if (binding
                    && !submission.refused
                    && names(submission.rows, site)
                    && !older(submission.run.arrival(), newestBegun, site)) {
                expect(site, submission.rows, !submission.run.page() && view.deleteAfter() == 1);
            }
        }
    }

    /** Requires the site's rows but its drafts to be held and, if {@code exactly}, nothing else of the site. */
    void expect(String site, List<Product> rows, boolean exactly) {
        for (String sku : Product.SKUS) {
            Optional<Product> row =
                    rows.stream().filter(it -> it.sku().equals(sku)).findFirst();
            Product wanted = row.filter(it -> !it.a().equals(DRAFT)).orElse(null);
            time.require(
                    !siteOf(sku).equals(site) || (row.isEmpty() && !exactly) || Objects.equals(held.get(sku), wanted),
                    () -> "a change of " + sku + " is lost: the source has " + rows + ", the consumer " + held);
        }
    }

    @Override
    void written(Product row) {
        held.compute(row.sku(), (same, old) -> row.a().equals(DRAFT) ? null : row);
    }

    @Override
    void marking(Submission submission) {
        submission.rows.forEach(row -> checked.add(row.sku()));
    }

    private static boolean names(List<Product> rows, String site) {
        return rows.stream().anyMatch(row -> row.b().equals(site));
    }

    private static boolean older(String arrival, Map<String, String> newest, String site) {
        return !arrival.isEmpty() && arrival.compareTo(newest.getOrDefault(site, "")) < 0;
    }

    private static void raise(Map<String, String> newest, String site, String arrival) {
        newest.merge(site, arrival, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
}
