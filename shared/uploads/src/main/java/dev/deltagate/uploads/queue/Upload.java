package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.uploads.inbox.ObjectVersion;
import org.jspecify.annotations.Nullable;

/**
 * A file's place in its feed's queue, and how it has fared. Stored as JSON.
 *
 * @param arrival as in {@link Run#arrival}
 * @param requested whether a workflow asked for the run and hears of its end, as opposed to an S3 event
 * @param recorded when it joined the queue, in epoch milliseconds
 * @param releases how often it was put back in the queue after it had ended
 * @param rows how many records the workflow says that it has
 */
public record Upload(
        String feed,
        String run,
        ObjectVersion object,
        String arrival,
        Mode mode,
        boolean requested,
        @Nullable Long rows,
        long recorded,
        int releases,
        UploadState state,
        Tries tries) {
    static Upload of(
            String feed, String run, ObjectVersion object, String arrival, Mode mode, boolean requested, long now) {
        return new Upload(feed, run, object, arrival, mode, requested, null, now, 0, UploadState.NEW, Tries.of(0, 0));
    }

    Upload expecting(@Nullable Long count) {
        return new Upload(feed, run, object, arrival, mode, requested, count, recorded, releases, state, tries);
    }

    static Upload fromJson(String json) {
        Upload upload = StoredFormat.UPLOAD.read(Upload.class, json);
        return StoredFormat.UPLOAD.versionOf(json) == 1
                ? upload.with(Json.read(V1.class, json).tries().state(), upload.tries)
                : upload;
    }

    public boolean waiting() {
        return state != UploadState.DONE && state != UploadState.HELD && state != UploadState.FAILED;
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
        return new Run(settings, run, mode, false, arrival, started).expecting(rows);
    }

    /** An attempt counts as a crash until it says otherwise, since a killed function says nothing. */
    public Upload begun() {
        return become(UploadState.RUNNING, Tries.of(tries.begun + 1, tries.crashes + 1));
    }

    public Upload runningIn(String execution) {
        return become(UploadState.HANDED_OVER, new Tries(tries.begun, tries.crashes, 0, execution, null));
    }

    public Upload postponed(long until, boolean crashed) {
        int crashes = Math.max(0, tries.crashes - (crashed ? 0 : 1));
        return become(UploadState.POSTPONED, new Tries(tries.begun, crashes, until, "", null));
    }

    public Upload ended(Status outcome, @Nullable Kind failure) {
        return become(UploadState.after(outcome), new Tries(tries.begun, tries.crashes, 0, "", failure));
    }

    Upload released(Mode next, long now) {
        return new Upload(feed, run, object, arrival, next, requested, rows, now, releases + 1, state, tries)
                .become(UploadState.RELEASED, Tries.of(tries.begun, 0));
    }

    private Upload become(UploadState next, Tries soFar) {
        if (!state.mayBecome(next)) {
            throw new IllegalStateException("an upload cannot go from " + state + " to " + next);
        }
        return with(next, soFar);
    }

    private Upload with(UploadState next, Tries soFar) {
        return new Upload(feed, run, object, arrival, mode, requested, rows, recorded, releases, next, soFar);
    }

    /**
     * The attempts so far.
     *
     * @param crashes those that ended with no word of why
     * @param notBefore when a postponed upload is due, in epoch milliseconds
     * @param execution the one that it was handed over to
     * @param failure why it failed, unless it crashed
     */
    public record Tries(
            int begun,
            int crashes,
            long notBefore,
            String execution,
            @Nullable Kind failure) {
        static Tries of(int begun, int crashes) {
            return new Tries(begun, crashes, 0, "", null);
        }
    }

    /** Version 1 stored no state, which follows from these members. */
    public record V1(TriesV1 tries) {}

    public record TriesV1(
            int begun,
            int crashes,
            long notBefore,
            @Nullable String execution,
            @Nullable Status outcome) {
        UploadState state() {
            if (outcome != null || execution != null) {
                return outcome != null ? UploadState.after(outcome) : UploadState.HANDED_OVER;
            }
            if (notBefore != 0 || crashes != 0) {
                return notBefore != 0 ? UploadState.POSTPONED : UploadState.RUNNING;
            }
            return begun == 0 ? UploadState.NEW : UploadState.RELEASED;
        }
    }
}
