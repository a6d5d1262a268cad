package dev.deltagate.core.sink;

import dev.deltagate.core.feed.View;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's streams go. The engine asks for each sink before it claims anything, so a method that finds its
 * destination missing should throw. Asking twice is cheap.
 */
@FunctionalInterface
public interface Outputs {
    /** Sends nothing anywhere. */
    Outputs NONE = view -> (changes, beforeCall) -> Answer.allAccepted(changes);

    Sink changes(View view);

    /** Null if duplicates are only counted. */
    default @Nullable Sink duplicates(View view) {
        return null;
    }

    /** Null if rejects are only counted. */
    default @Nullable Sink rejects(View view) {
        return null;
    }

    /**
     * What takes the place of these when nothing may reach a target: in a dry run, and for a baseline's duplicates and
     * rejects. Files and terminals belong here, queues never.
     */
    default Outputs rehearsal() {
        return NONE;
    }
}
