package dev.deltagate.uploads.queue;

import dev.deltagate.core.report.Status;
import java.util.EnumSet;

/** Where an upload stands. It is in its feed's queue until it is done, held or failed. */
public enum UploadState {
    /** No attempt has begun. */
    NEW,
    /** A function is running it, or was killed while doing so. */
    RUNNING,
    /** An execution of the state machine is running it, or has stopped without a word. */
    HANDED_OVER,
    /** An attempt failed, and another follows after a pause. */
    POSTPONED,
    /** A user put it back in the queue. */
    RELEASED,
    /** Applied, previewed or superseded. */
    DONE,
    HELD,
    FAILED;

    static UploadState after(Status outcome) {
        return outcome == Status.HELD ? HELD : outcome == Status.FAILED ? FAILED : DONE;
    }

    boolean mayBecome(UploadState next) {
        return switch (this) {
            case NEW, RELEASED -> next == RUNNING;
            case RUNNING, HANDED_OVER -> next != NEW && next != RELEASED;
            // An execution whose start seemed to fail may begin all the same, and giving up takes two steps.
            case POSTPONED ->
                EnumSet.of(RUNNING, HANDED_OVER, POSTPONED, FAILED).contains(next);
            case HELD, FAILED -> next == RELEASED;
            case DONE -> false;
        };
    }
}
