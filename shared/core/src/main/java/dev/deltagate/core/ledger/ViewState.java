package dev.deltagate.core.ledger;

import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.run.Run;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What the ledger remembers about a view as a whole. Stored as JSON.
 *
 * @param key describes the settings that its keys were made with
 * @param content describes the settings that its fingerprints were made with
 * @param newest the latest {@link Run#arrival} whose apply has begun
 */
public record ViewState(int version, int generation, String key, String content, String newest, Snapshot snapshot) {
    /** Stands for the content settings until the run that changes them has finished. */
    public static final String UNFINISHED = "an unfinished change of settings";

    /** The state that a view has, or will have once its present settings are accepted. */
    public static ViewState of(View view) {
        return new ViewState(StoredFormat.VERSION, 0, describeKey(view), describeContent(view), "", Snapshot.NONE);
    }

    /** This state with the view's present settings. A new key starts a new generation, which is empty. */
    public ViewState adopting(View view) {
        ViewState wanted = of(view);
        return key.equals(wanted.key)
                ? withContent(wanted.content)
                : new ViewState(version, generation + 1, wanted.key, wanted.content, newest, Snapshot.NONE);
    }

    public ViewState withContent(String described) {
        return new ViewState(version, generation, key, described, newest, snapshot);
    }

    public ViewState arrived(String arrival) {
        return new ViewState(
                version, generation, key, content, arrival.compareTo(newest) > 0 ? arrival : newest, snapshot);
    }

    public ViewState after(Snapshot finished) {
        return new ViewState(version, generation, key, content, newest, finished);
    }

    // Ledgers hold these descriptions: rewording one would hold every feed.
    private static String describeKey(View view) {
        List<String> key = view.key().stream().map(Columns::fold).toList();
        return "key " + quoted(key) + normalizers(view, key::contains);
    }

    private static String describeContent(View view) {
        View.Comparison comparison = view.comparison();
        View.Dedupe dedupe = view.dedupe();
        String compared = comparison.ignore().isEmpty() ? "all fields" : "all but " + sorted(comparison.ignore());
        if (!view.keyed() && dedupe != null && !dedupe.by().isEmpty()) {
            compared = "fields " + sorted(dedupe.by());
        } else if (!comparison.fields().isEmpty()) {
            compared = "fields " + sorted(comparison.fields());
        }
        return compared + normalizers(view, field -> true) + ", hash "
                + comparison.hash().name().toLowerCase(Locale.ROOT);
    }

    private static String normalizers(View view, Predicate<String> wanted) {
        return view.comparison().normalize().entrySet().stream()
                .filter(field -> !field.getValue().isEmpty() && wanted.test(Columns.fold(field.getKey())))
                .map(field -> ", normalize " + quoted(List.of(Columns.fold(field.getKey()))) + " by "
                        + field.getValue().stream().map(Normalizer::name).toList())
                .sorted()
                .collect(Collectors.joining());
    }

    private static String sorted(List<String> names) {
        return quoted(names.stream().map(Columns::fold).sorted().toList());
    }

    private static String quoted(List<String> names) {
        return names.stream()
                .map(name -> name.replace("\\", "\\\\").replace(",", "\\,"))
                .collect(Collectors.joining(", ", "[", "]"));
    }

    /**
     * The last snapshot that finished.
     *
     * @param number counts those that could delete
     * @param run the id of the last of those
     * @param columns its compared columns
     * @param header whether a header declared them, as opposed to every record having them
     */
    public record Snapshot(long number, String run, List<String> columns, boolean header) {
        static final Snapshot NONE = new Snapshot(0, "", List.of(), false);

        /** The number that a run has as a snapshot. A retry is not another. */
        public long numberOf(Run next) {
            return next.id().equals(run) ? number : number + 1;
        }
    }
}
