package dev.deltagate.core.internal.work;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.FingerprintSettings;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view's move from its stored settings to its present ones.
 *
 * <p>Under the same key, each row gets a fingerprint by both, and its entry moves to the new edition whether or not it
 * is sent. Under a new key, the run goes by the view {@link #before}, and the rows are also split for the view
 * {@link #adopted}, of which they then become the baseline.
 */
public record Migration(View before, View after) {
    /** Null unless the run migrates, and the view can. */
    public static @Nullable Migration of(Run run, VersionedViewState known, Columns spellings) {
        View view = run.feed().view(known.view());
        FingerprintSettings stored = known.state().settings();
        if (run.mode() != Mode.MIGRATE || !stored.migratesTo(FingerprintSettings.of(view))) {
            return null;
        }
        var present = new Columns(view.key());
        List<String> key = stored.key().stream()
                .map(field -> present.spell(spellings.spell(field)))
                .toList();
        return new Migration(stored.applyTo(view, key), view);
    }

    public boolean changesKey() {
        return !FingerprintSettings.of(before).sameKey(FingerprintSettings.of(after));
    }

    /** The present view, under a name for the spool that no other view can have. */
    public View adopted() {
        return after.with("_new-" + after.name(), after.key(), after.comparison());
    }
}
