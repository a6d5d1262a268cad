package dev.deltagate.uploads.queue;

import dev.deltagate.core.report.Report;

/** Where logs and metrics go. Notes quote no record. Reports and failures may, so not all of them is logged. */
public interface UploadObserver {
    /** A run ended, or one attempt at it failed. */
    void reported(Report report);

    void waiting(String feed, int files);

    /** The feed's files could not be run, and no report says so. */
    void stalled(String feed, Throwable failure);

    void note(String message);

    /** Something went wrong that a later sweep or retry makes up for. */
    void trouble(String doing, Throwable failure);
}
