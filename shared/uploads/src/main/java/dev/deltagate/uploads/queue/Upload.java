package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.ledger.StoredFormat;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.uploads.inbox.ObjectVersion;
import org.jspecify.annotations.Nullable;

/**
 * A file's place in its feed's line, and how it has fared. Stored as JSON.
 *
 * @param arrival as in {@link Run#arrival}
 * @param requested whether a workflow asked for the run and hears of its end, as opposed to an S3 event
 * @param recorded when it joined the line, in epoch milliseconds
 * @param releases how often it was put back in line after it had ended
 */
public record Upload(
        int version,
        String feed,
        String run,
        ObjectVersion object,
        String arrival,
        Mode mode,
        boolean requested,
        long recorded,
        int releases,
        Tries tries) {

    static Upload of(
            String feed, String run, ObjectVersion object, String arrival, Mode mode, boolean requested, long now) {
        return new Upload(StoredFormat.VERSION, feed, run, object, arrival, mode, requested, now, 0, Tries.none(0));
    }

    static Upload fromJson(String json) {
        Upload upload = Json.read(Upload.class, json);
        StoredFormat.check(upload.version);
        return upload;
    }

    public boolean waiting() {
        return tries.outcome == null;
    }

    /** Its name in the waiting list. A release gives a new one, which a late clean-up of the old cannot remove. */
    String place() {
        return arrival + "." + releases;
    }

    /** Names the attempt under way among all of the feed's. */
    public String attempt() {
        return run + "-" + tries.begun;
    }

    public Run asRun(Feed settings, long started) {
        return new Run(settings, run, mode, false, arrival, started);
    }

    /** An attempt counts as a crash until it says otherwise, since a killed function says nothing. */
    public Upload begun() {
        return with(new Tries(tries.begun + 1, tries.crashes + 1, 0, null, null, null));
    }

    public Upload runningIn(String execution) {
        return with(new Tries(tries.begun, tries.crashes, 0, execution, null, null));
    }

    public Upload postponed(long until, boolean crashed) {
        return with(new Tries(tries.begun, Math.max(0, tries.crashes - (crashed ? 0 : 1)), until, null, null, null));
    }

    public Upload ended(Status outcome, @Nullable Kind failure) {
        return with(new Tries(tries.begun, tries.crashes, 0, null, outcome, failure));
    }

    Upload released(Mode next, long now) {
        return new Upload(
                version, feed, run, object, arrival, next, requested, now, releases + 1, Tries.none(tries.begun));
    }

    private Upload with(Tries next) {
        return new Upload(version, feed, run, object, arrival, mode, requested, recorded, releases, next);
    }

    /**
     * The attempts so far.
     *
     * @param crashes those that ended with no word of why
     * @param notBefore when the next may begin, in epoch milliseconds
     * @param execution the state machine execution of the one under way
     * @param outcome null while the file is in line
     */
    public record Tries(
            int begun,
            int crashes,
            long notBefore,
            @Nullable String execution,
            @Nullable Status outcome,
            @Nullable Kind failure) {

        static Tries none(int begun) {
            return new Tries(begun, 0, 0, null, null, null);
        }
    }
}
