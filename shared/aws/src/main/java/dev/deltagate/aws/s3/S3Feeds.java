package dev.deltagate.aws.s3;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedCache;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Feeds;

/** Feed files in a bucket, as {@code <feed>.yaml} under a prefix. An edit takes effect within five seconds. */
public final class S3Feeds implements Feeds {
    private static final long TRUSTED_MILLIS = 5_000;

    private final S3Objects objects;
    private final S3Uri prefix;
    private final FeedCache cache;

    public S3Feeds(AwsClients aws, S3Uri prefix) {
        this.objects = new S3Objects(aws);
        this.cache = new FeedCache(this::text, aws.scheduler(), TRUSTED_MILLIS);
        this.prefix = prefix;
    }

    @Override
    public Feed get(String name) {
        return cache.get(name);
    }

    /** The feed file as it is now, unchecked. Throws {@code NOT_FOUND} like {@link #get}. */
    public String text(String name) {
        Feed.requireKnownName(name);
        return objects.text(uri(name))
                .map(stored -> FeedFile.requireText(name, stored))
                .orElseThrow(() -> DeltagateException.notFound(
                        "there is no feed " + name + "; upload its feed file to " + uri(name)));
    }

    /** Checks a feed file, and stores it if it is right. */
    public Feed upload(String name, String yaml) {
        Feed feed = FeedFile.parse(name, yaml);
        objects.put(uri(name), yaml, "application/yaml");
        cache.forget(name);
        return feed;
    }

    public S3Uri uri(String name) {
        return prefix.resolve(name + ".yaml");
    }
}
