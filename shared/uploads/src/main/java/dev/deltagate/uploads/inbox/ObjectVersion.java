package dev.deltagate.uploads.inbox;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Stream;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One state of an S3 object, which reads the same however often its key is overwritten.
 *
 * @param versionId null where the bucket keeps no versions; the ETag then refuses any other content
 */
public record ObjectVersion(
        String bucket, String key, @Nullable String versionId, String etag, long size) {
    public ObjectVersion {
        // Events give an ETag without its quotes.
        etag = etag.replace("\"", "");
        versionId = "null".equals(versionId) || "".equals(versionId) ? null : versionId;
    }

    public static ObjectVersion of(S3Objects.Info info) {
        return new ObjectVersion(info.uri().bucket(), info.uri().key(), info.versionId(), info.etag(), info.size());
    }

    public S3Uri uri() {
        return new S3Uri(bucket, key);
    }

    public String fileName() {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    public S3Stream open(AwsClients aws) {
        return new S3Objects(aws).open(uri(), versionId, etag);
    }

    /** Differs from one version to the next. */
    public String identity() {
        return Json.write(List.of(bucket, key, versionId == null ? etag : versionId));
    }
}
