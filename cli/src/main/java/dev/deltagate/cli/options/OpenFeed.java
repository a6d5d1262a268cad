package dev.deltagate.cli.options;

import dev.deltagate.cli.backend.Backend;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.runtime.SystemScheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A feed on its ledger.
 *
 * @param file the local feed file, if there is one
 * @param flags the settings of a feed that has only a name
 */
public record OpenFeed(
        Feed feed, Backend backend, Engine engine, @Nullable Path file, Map<String, Object> flags)
        implements AutoCloseable {
    OpenFeed(Feed feed, Backend backend, @Nullable Path file, Map<String, Object> flags) {
        this(feed, backend, new Engine(backend.ledger(), new SystemScheduler()), file, flags);
    }

    /** Whether the feed needs a ledger, and no run has begun one. */
    public boolean lacksLedger() {
        var states = new ViewStates(backend.ledger().documents(), feed);
        List<View> remembering = feed.views().stream().filter(View::usesLedger).toList();
        return !remembering.isEmpty()
                && remembering.stream().allMatch(view -> states.read(view).revision() == 0);
    }

    /** A wrong folder or table would otherwise look like success. */
    public void requireLedger() {
        if (lacksLedger()) {
            throw new DeltagateException(
                    DeltagateException.Kind.NOT_FOUND,
                    "feed " + feed.name() + " has no ledger in " + backend.location(feed.name())
                            + "; run it first, or give the --state, --table or --stack of its runs");
        }
    }

    /** The view named, or else every view that has a key. */
    public List<View> keyedViews(@Nullable String name) {
        List<View> views = name == null ? feed.views() : List.of(feed.view(name));
        List<View> keyed = views.stream().filter(View::keyed).toList();
        if (keyed.isEmpty()) {
            throw DeltagateException.input((name == null ? "feed " + feed.name() : "view " + name)
                    + " has no key, so the ledger holds none of its keys");
        }
        return keyed;
    }

    /** The views that a typed key is meant for. One view's key would be a stranger in a view with another. */
    public List<View> viewsSharingAKey(@Nullable String name) {
        List<View> views = keyedViews(name);
        if (views.stream().map(View::key).distinct().count() > 1) {
            throw DeltagateException.input(
                    "the views of feed " + feed.name() + " have different keys; choose with --view: "
                            + String.join(", ", views.stream().map(View::name).toList()));
        }
        return views;
    }

    public void protect(FileRoles roles) {
        if (file != null) {
            roles.reads("the feed file", file);
        }
        backend.protect(feed.name(), roles);
    }

    public void rememberFlags() {
        if (!flags.isEmpty()) {
            new RememberedFlags(backend.ledger().documents(), feed.name()).store(flags);
        }
    }

    @Override
    public void close() {
        backend.close();
    }
}
