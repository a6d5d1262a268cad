package dev.deltagate.core.ledger;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.feed.View;
import java.util.List;

/**
 * What the ledger remembers about a view as a whole. Stored as JSON.
 *
 * @param settings those that its keys and fingerprints were made with
 * @param unfinished whether a run that changes the settings stopped halfway, and left a mixture of fingerprints
 * @param newest the arrival of the latest upload whose apply has begun
 */
public record ViewState(
        int generation, FingerprintSettings settings, boolean unfinished, String newest, Snapshot snapshot) {
    /** The state of a view that has never run. */
    static ViewState of(View view) {
        return new ViewState(0, FingerprintSettings.of(view), false, "", Snapshot.NONE);
    }

    static ViewState fromJson(String json) {
        return StoredFormat.VIEW_STATE.versionOf(json) == 1
                ? Json.read(ViewStateV1.class, json).upgraded()
                : Json.read(ViewState.class, json);
    }

    /** This state with the view's present settings. A new key starts a new generation, which is empty. */
    public ViewState adopting(View view) {
        var wanted = FingerprintSettings.of(view);
        boolean sameKey = settings.sameKey(wanted);
        return new ViewState(
                sameKey ? generation : generation + 1, wanted, false, newest, sameKey ? snapshot : Snapshot.NONE);
    }

    /** The state while a run applies. */
    public ViewState begun(String arrival, boolean changesSettings) {
        return new ViewState(
                generation, settings, changesSettings, arrival.compareTo(newest) > 0 ? arrival : newest, snapshot);
    }

    public ViewState after(Snapshot finished) {
        return new ViewState(generation, settings, unfinished, newest, finished);
    }

    boolean sameSettings(ViewState other) {
        return settings.equals(other.settings) && unfinished == other.unfinished;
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
        public long numberOf(String runId) {
            return runId.equals(run) ? number : number + 1;
        }
    }
}
