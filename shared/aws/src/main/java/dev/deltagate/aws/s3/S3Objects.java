package dev.deltagate.aws.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;

/**
 * Reads and writes S3 objects. Thread-safe. S3 tells a missing object from a forbidden one only to a role that has
 * {@code s3:ListBucket}.
 */
public record S3Objects(AwsClients aws) {
    private static final int TEXT_BYTES = 32 << 20;

    /** Opens the current version, and stays with it. */
    public S3Stream open(S3Uri object) {
        return open(object, null, null);
    }

    /**
     * Opens the given version or, without one, the object on condition of its ETag, if that is given.
     *
     * @throws DeltagateException {@code NOT_FOUND} if it is gone, {@code CONFLICT} if the ETag is no longer its own
     */
    public S3Stream open(S3Uri object, @Nullable String versionId, @Nullable String etag) {
        if (object.key().isEmpty()) {
            throw DeltagateException.input(object + " is a bucket; name an object in it");
        }
        return new S3Stream(aws, object, versionId, etag);
    }

    /** Empty if there is no such object. */
    public Optional<S3Stream> find(S3Uri object) {
        try {
            return Optional.of(open(object));
        } catch (DeltagateException e) {
            if (e.kind() == Kind.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Describes the current version. Throws {@code NOT_FOUND} if there is none. */
    public Info describe(S3Uri object) {
        // Not HeadObject, whose errors have no body to tell a missing bucket from a missing key.
        try (S3Stream stream = open(object)) {
            return stream.info();
        }
    }

    /** The current objects whose keys start with the prefix, by key. They have ETags but no version ids. */
    public List<Info> list(S3Uri prefix) {
        return aws.call(
                prefix.toString(),
                () -> aws
                        .s3()
                        .listObjectsV2Paginator(
                                list -> list.bucket(prefix.bucket()).prefix(prefix.key()))
                        .contents()
                        .stream()
                        .map(it -> new Info(
                                new S3Uri(prefix.bucket(), it.key()), null, it.eTag(), it.size(), it.lastModified()))
                        .toList());
    }

    /** Reads a small UTF-8 object. Empty if there is none. */
    public Optional<String> text(S3Uri object) {
        return find(object)
                .map(found -> new String(found.readAndClose(TEXT_BYTES).orElseThrow(() -> tooLarge(object)), UTF_8));
    }

    private static DeltagateException tooLarge(S3Uri object) {
        return DeltagateException.limit(object + " is over " + (TEXT_BYTES >> 20) + " MiB");
    }

    public void put(S3Uri object, String text, String contentType) {
        put(object, text.getBytes(UTF_8), contentType);
    }

    public void put(S3Uri object, byte[] body, String contentType) {
        put(object, () -> new ByteArrayInputStream(body), body.length, contentType);
    }

    /** A retry opens the content again. */
    void put(S3Uri object, Supplier<InputStream> content, long length, String contentType) {
        var body = RequestBody.fromContentProvider(content::get, length, contentType);
        aws.call(
                object.toString(),
                () -> aws.s3().putObject(put -> put.bucket(object.bucket()).key(object.key()), body));
    }

    /**
     * One state of an object.
     *
     * @param versionId null where the bucket keeps no versions
     * @param modified for a multipart upload, when it began
     */
    public record Info(S3Uri uri, @Nullable String versionId, String etag, long size, Instant modified) {}
}
