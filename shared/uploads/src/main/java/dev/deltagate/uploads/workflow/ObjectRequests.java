package dev.deltagate.uploads.workflow;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Stream;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.run.Mode;
import dev.deltagate.uploads.inbox.InboxKeys;
import dev.deltagate.uploads.inbox.Manifest;
import dev.deltagate.uploads.inbox.ObjectVersion;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadAdmission;
import dev.deltagate.uploads.queue.UploadQueue;
import java.util.List;
import java.util.Optional;

/** Queues the S3 objects that workflows ask to have run. */
public record ObjectRequests(AwsClients aws, Stack stack, Feeds feeds, UploadQueue queue) {
    Upload admit(TaskRequest request) {
        Mode mode = request.mode(Mode.APPLY, Mode.DRY_RUN, Mode.BASELINE, Mode.FORCE, Mode.MIGRATE);
        Long rows = request.rows();
        feeds.get(request.feed());
        S3Objects.Info info;
        try (S3Stream stream = new S3Objects(aws)
                .open(permitted(request), request.text("versionId").orElse(null), null)) {
            info = stream.info();
        }
        return new UploadAdmission(queue)
                .requested(request.feed(), identity(request, ObjectVersion.of(info)), info, mode, rows);
    }

    /** Once a caller who named no run has heard how it ended, asking again starts another. */
    void answered(TaskRequest request, Upload upload) {
        if (request.text("run").isEmpty()) {
            queue.forget(upload.feed(), identity(request, upload.object()));
        }
    }

    private static String identity(TaskRequest request, ObjectVersion object) {
        return Json.write(List.of(
                object.identity(),
                request.mode(Mode.values()),
                request.text("run").orElse("")));
    }

    /** The role can read all of the stack's buckets, but a feed must not. */
    private S3Uri permitted(TaskRequest request) {
        S3Uri uri = S3Uri.parse(request.required("uri"));
        boolean foreign = uri.bucket().equals(stack.inboxBucket())
                && !InboxKeys.feed(uri.key()).equals(Optional.of(request.feed()));
        if (foreign || uri.bucket().equals(stack.dataBucket()) || Manifest.climbs(uri.key())) {
            throw DeltagateException.request(uri + " is not feed " + request.feed() + "'s; name an object under s3://"
                    + stack.inboxBucket() + "/" + request.feed() + "/ or in a bucket of your own");
        }
        return uri;
    }
}
