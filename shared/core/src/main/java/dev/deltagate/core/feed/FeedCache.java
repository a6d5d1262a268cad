package dev.deltagate.core.feed;

import dev.deltagate.core.runtime.Scheduler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Parses a feed file again only when its text has changed, since compiling its expressions is slow. */
public final class FeedCache implements Feeds {
    private final UnaryOperator<String> texts;
    private final Scheduler scheduler;
    private final long trustedMillis;
    private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();

    /** Asks {@code texts} for a feed's file, unless it did so within the last {@code trustedMillis}. */
    public FeedCache(UnaryOperator<String> texts, Scheduler scheduler, long trustedMillis) {
        this.texts = texts;
        this.scheduler = scheduler;
        this.trustedMillis = trustedMillis;
    }

    @Override
    public Feed get(String name) {
        Parsed last = parsed.get(name);
        long now = scheduler.now();
        if (last != null && now - last.at() < trustedMillis) {
            return last.feed();
        }
        String yaml = texts.apply(name);
        Feed feed = last != null && last.yaml().equals(yaml) ? last.feed() : FeedFile.parse(name, yaml);
        parsed.put(name, new Parsed(yaml, feed, now));
        return feed;
    }

    public void forget(String name) {
        parsed.remove(name);
    }

    private record Parsed(String yaml, Feed feed, long at) {}
}
