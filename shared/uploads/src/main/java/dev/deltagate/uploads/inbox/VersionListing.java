package dev.deltagate.uploads.inbox;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Slices;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.ListObjectVersionsResponse;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;

/** Lists and deletes the versions of objects. In a bucket that keeps none, each object has one. */
public record VersionListing(AwsClients aws) {
    private static final int DELETE_BATCH = 1_000;

    /** The versions and delete markers of the wanted keys under a prefix, newest first. */
    List<Version> list(S3Uri prefix, Predicate<String> wanted) {
        var pages = aws.s3()
                .listObjectVersionsPaginator(
                        list -> list.bucket(prefix.bucket()).prefix(prefix.key()));
        return aws.call(
                prefix.toString(),
                () -> pages.stream()
                        .flatMap(page -> versions(prefix.bucket(), page))
                        .filter(version -> wanted.test(version.object().key()))
                        .sorted(Comparator.comparing(Version::modified).reversed())
                        .toList());
    }

    /** Leaves no old version behind. */
    public void purge(S3Uri prefix) {
        List<ObjectIdentifier> all = list(prefix, key -> true).stream()
                .map(version -> ObjectIdentifier.builder()
                        .key(version.object().key())
                        .versionId(version.object().versionId())
                        .build())
                .toList();
        for (List<ObjectIdentifier> batch : Slices.of(all, DELETE_BATCH)) {
            var errors = aws.call(
                            prefix.toString(),
                            () -> aws.s3()
                                    .deleteObjects(delete -> delete.bucket(prefix.bucket())
                                            .delete(it -> it.objects(batch).quiet(true))))
                    .errors();
            if (!errors.isEmpty()) {
                throw DeltagateException.unavailable(
                        errors.size() + " objects under " + prefix + " were not deleted ("
                                + errors.get(0).code() + ")",
                        null);
            }
        }
    }

    private static Stream<Version> versions(String bucket, ListObjectVersionsResponse page) {
        return Stream.concat(
                page.versions().stream()
                        .map(it -> new Version(
                                new ObjectVersion(bucket, it.key(), it.versionId(), it.eTag(), it.size()),
                                it.lastModified(),
                                false)),
                page.deleteMarkers().stream()
                        .map(it -> new Version(
                                new ObjectVersion(bucket, it.key(), it.versionId(), "", 0), it.lastModified(), true)));
    }

    record Version(ObjectVersion object, Instant modified, boolean deleted) {}
}
