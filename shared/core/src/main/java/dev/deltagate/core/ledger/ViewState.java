package dev.deltagate.core.ledger;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.feed.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the ledger remembers about a view as a whole. Stored as JSON.
 *
 * @param others the last edition of each key that the view has had before, and one that a migration has begun
 * @param unfinished whether a forced change of settings stopped halfway
 * @param newest the arrival of the latest upload whose apply has begun
 */
public record ViewState(
        Edition edition,
        List<Edition> others,
        boolean unfinished,
        String newest,
        Snapshot snapshot,
        LastExport export) {
    /** The state of a view that has never run. */
    static ViewState of(View view) {
        var first = new Edition(0, FingerprintSettings.of(view), 0, 0);
        return new ViewState(first, List.of(), false, "", new Snapshot(0, ""), LastExport.NONE);
    }

    static ViewState fromJson(String json) {
        return StoredFormat.VIEW_STATE.versionOf(json) == 1
                ? Json.read(ViewStateV1.class, json).upgraded()
                : Json.read(ViewState.class, json);
    }

    public FingerprintSettings settings() {
        return edition.settings();
    }

    public boolean settingsDiffer(View view) {
        return unfinished || !settings().equals(FingerprintSettings.of(view));
    }

    /** The edition that the view's present settings are, or would become. */
    public Edition editionFor(View view) {
        return settings().equals(FingerprintSettings.of(view)) ? edition : nextEdition(view);
    }

    /**
     * An edition after the present one. A key that the view never had gets an empty generation. One that it had before
     * gets its old entries back, for the sake of their deletes.
     */
    public Edition nextEdition(View view) {
        var wanted = FingerprintSettings.of(view);
        Edition other = otherWithKeyOf(wanted).orElse(null);
        int number = 1 + all().mapToInt(Edition::number).max().orElse(0);
        if (!settings().sameKey(wanted)) {
            int unused = 1 + all().mapToInt(Edition::generation).max().orElse(0);
            return new Edition(number, wanted, other == null ? unused : other.generation(), number);
        }
        if (other != null && other.settings().equals(wanted)) {
            return other;
        }
        // An abandoned migration's entries lie between the present edition and this one.
        boolean evidence = others.stream().allMatch(it -> it.number() < edition.number())
                && settings().covers(wanted);
        return new Edition(number, wanted, edition.generation(), evidence ? edition.trustedFrom() : number);
    }

    public Optional<Edition> otherWithKeyOf(FingerprintSettings wanted) {
        return others.stream().filter(other -> other.settings().sameKey(wanted)).findFirst();
    }

    /** Notes an edition before entries are written under it, so that its number is never used for another. */
    public ViewState reserving(Edition next) {
        return new ViewState(edition, othersBut(next, next), unfinished, newest, snapshot, export);
    }

    public ViewState adopting(Edition next) {
        if (next.equals(edition)) {
            return new ViewState(edition, others, false, newest, snapshot, export);
        }
        return settings().sameKey(next.settings())
                ? new ViewState(next, othersBut(next), false, newest, snapshot, export.with(LastExport.ColumnUse.NONE))
                : new ViewState(next, othersBut(next, edition), false, newest, snapshot, LastExport.NONE);
    }

    /** The state while a run applies. */
    public ViewState begun(String arrival, boolean forcesSettings) {
        String latest = arrival.compareTo(newest) > 0 ? arrival : newest;
        return new ViewState(edition, others, unfinished || forcesSettings, latest, snapshot, export);
    }

    public ViewState after(Snapshot counted, LastExport finished) {
        return new ViewState(edition, others, unfinished, newest, counted, finished);
    }

    boolean sameEditions(ViewState other) {
        return edition.equals(other.edition) && others.equals(other.others) && unfinished == other.unfinished;
    }

    private Stream<Edition> all() {
        return Stream.concat(Stream.of(edition), others.stream());
    }

    private List<Edition> othersBut(Edition sameKey, Edition... added) {
        Stream<Edition> kept = others.stream().filter(other -> !other.settings().sameKey(sameKey.settings()));
        return Stream.concat(kept, Stream.of(added)).toList();
    }

    /** A view without scopes is one scope. */
    public ScopeState asScope() {
        return new ScopeState("", snapshot, edition.number(), export);
    }

    /** The last snapshot that could delete, and how many there have been. */
    public record Snapshot(long number, String run) {
        /** The number that a run has as a snapshot. A retry is not another. */
        public long numberOf(String runId) {
            return runId.equals(run) ? number : number + 1;
        }

        /** After a run that had this number. Runs may finish in another order than they began. */
        public Snapshot counting(long runNumber, String runId) {
            return new Snapshot(Math.max(number, runNumber), runId);
        }
    }
}
