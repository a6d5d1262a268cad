package dev.deltagate.aws.s3;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.runtime.Scheduler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Feed files in a bucket, as {@code <feed>.yaml} under a prefix. An edit takes effect within five seconds. */
public final class S3Feeds implements Feeds {
    private static final long TRUSTED_MILLIS = 5_000;

    private final S3Objects objects;
    private final Scheduler scheduler;
    private final S3Uri prefix;
    private final Map<String, Cached> cache = new ConcurrentHashMap<>();

    public S3Feeds(AwsClients aws, S3Uri prefix) {
        this.objects = new S3Objects(aws);
        this.scheduler = aws.scheduler();
        this.prefix = prefix;
    }

    @Override
    public Feed get(String name) {
        Cached cached = cache.get(name);
        long now = scheduler.now();
        if (cached != null && now - cached.at() < TRUSTED_MILLIS) {
            return cached.feed();
        }
        String yaml = text(name);
        // Parsing compiles the preconditions, which is slow.
        Feed feed = cached != null && cached.yaml().equals(yaml) ? cached.feed() : FeedFile.parse(name, yaml);
        cache.put(name, new Cached(yaml, feed, now));
        return feed;
    }

    /** The feed file as it is now, unchecked. Throws {@code NOT_FOUND} like {@link #get}. */
    public String text(String name) {
        if (!Feed.isName(name)) {
            throw new DeltagateException(Kind.NOT_FOUND, "there is no such feed, and that is not a feed's name");
        }
        return objects.text(uri(name))
                .map(stored -> FeedFile.requireText(name, stored))
                .orElseThrow(() -> new DeltagateException(
                        Kind.NOT_FOUND, "there is no feed " + name + "; upload its feed file to " + uri(name)));
    }

    /** Checks a feed file, and stores it if it is right. */
    public Feed upload(String name, String yaml) {
        Feed feed = FeedFile.parse(name, yaml);
        objects.put(uri(name), yaml, "application/yaml");
        cache.remove(name);
        return feed;
    }

    public S3Uri uri(String name) {
        return prefix.resolve(name + ".yaml");
    }

    private record Cached(String yaml, Feed feed, long at) {}
}
