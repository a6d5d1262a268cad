package dev.deltagate.uploads.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Stream;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names the parts of one run, by paths below its own folder. docs/s3.md gives the format. */
public record Manifest(AwsClients aws, Stack stack, ObjectVersion object) {
    private static final String FORM = "must be of the form {\"version\": 1, \"parts\": [\"_parts/a.csv\"]}";
    private static final String PART_FORM = "has a part that is neither a path nor {\"path\": ..., \"versionId\": ...}";
    private static final int MOST_BYTES = 16 << 20;

    /** What a run of the object reads: the parts that it names if it is a manifest, and otherwise itself. */
    public static Listing read(AwsClients aws, Stack stack, ObjectVersion object) {
        return InboxKeys.isManifest(object.key())
                ? new Manifest(aws, stack, object).pin()
                : new Listing(List.of(object), null);
    }

    /** S3 takes dots literally, but a client or proxy on the way may not. */
    public static boolean climbs(String path) {
        return List.of(path.split("[/\\\\]")).contains("..");
    }

    /** Each part is the version that was current when the manifest was written, however much later it runs. */
    private Listing pin() {
        Contents contents;
        long written;
        try (S3Stream stream = object.open(aws)) {
            if (stream.info().size() > MOST_BYTES) {
                throw DeltagateException.limit("manifest " + object.uri() + " is over " + (MOST_BYTES >> 20) + " MiB");
            }
            written = stream.info().modified().getEpochSecond();
            contents = bind(JSON.std.anyFrom(stream), Contents.class, FORM);
        } catch (IOException e) {
            throw wrong("is not valid JSON");
        }
        Map<String, Optional<String>> named = named(contents);
        String folder = named.keySet().stream().reduce(Manifest::sharedFolder).orElseThrow();
        var found = new HashMap<String, VersionListing.Version>();
        for (var version : new VersionListing(aws).list(new S3Uri(object.bucket(), folder), named::containsKey)) {
            String key = version.object().key();
            if (requireNonNull(named.get(key))
                    .map(id -> id.equals(version.object().versionId()))
                    .orElse(version.modified().getEpochSecond() <= written)) {
                found.putIfAbsent(key, version);
            }
        }
        List<ObjectVersion> parts = named.keySet().stream()
                .map(key -> Optional.ofNullable(found.get(key))
                        .filter(version -> !version.deleted())
                        .orElseThrow(() -> wrong("names " + key + ", which was not there when the manifest was"
                                + " uploaded, or is gone; upload the parts first, and the manifest last"))
                        .object())
                .toList();
        return new Listing(parts, contents.rows());
    }

    /** Each part's key, in order, with its version if that is given. */
    private Map<String, Optional<String>> named(Contents contents) {
        List<Object> parts = contents.parts();
        if (parts == null || requireNonNullElse(contents.version(), 1) != 1) {
            throw wrong(FORM);
        }
        if (parts.isEmpty() || parts.size() > Limits.PARTS) {
            throw wrong("must name 1 to " + Limits.PARTS + " parts, not " + parts.size());
        }
        var named = new LinkedHashMap<String, Optional<String>>();
        for (Object part : parts) {
            Part given = part instanceof String path ? new Part(path, null) : bind(part, Part.class, PART_FORM);
            if (given.path() == null) {
                throw wrong(PART_FORM);
            }
            if (named.put(key(given.path()), Optional.ofNullable(given.versionId())) != null) {
                throw wrong("names " + given.path() + " twice");
            }
        }
        return named;
    }

    /** Strictly, so that a misspelt member is not passed over. */
    private <T> T bind(@Nullable Object json, Class<T> type, String problem) {
        try {
            return JSON.std
                    .with(JSON.Feature.FAIL_ON_UNKNOWN_BEAN_PROPERTY)
                    .beanFrom(type, Json.write(requireNonNullElse(json, "")));
        } catch (IOException e) {
            throw wrong(problem);
        }
    }

    private String key(String path) {
        if (path.startsWith("/") || path.contains("://") || climbs(path)) {
            throw wrong("names " + path + "; give each part's path below the manifest's own folder");
        }
        String key = object.key().substring(0, object.key().lastIndexOf('/') + 1) + path.replaceFirst("^\\./", "");
        if (object.bucket().equals(stack.inboxBucket()) && !InboxKeys.isQuiet(key)) {
            throw wrong("names " + path + ", which has run as a file of its own; put parts in a folder whose name"
                    + " starts with an underscore, such as _parts/");
        }
        return key;
    }

    private static String sharedFolder(String a, String b) {
        int differs = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return differs < 0 ? a : a.substring(0, a.lastIndexOf('/', differs - 1) + 1);
    }

    private DeltagateException wrong(String problem) {
        return DeltagateException.input("manifest " + object.uri() + " " + problem);
    }

    /** The file's JSON. Each part is a path, or a {@link Part}. */
    public record Contents(
            @Nullable Integer version,
            @Nullable List<Object> parts,
            @Nullable Long rows) {}

    /** The parts of a run, and how many records they are said to have. */
    public record Listing(
            List<ObjectVersion> parts, @Nullable Long rows) {}

    public record Part(@Nullable String path, @Nullable String versionId) {}
}
