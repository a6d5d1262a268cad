package dev.deltagate.cli.options;

import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.runtime.SystemScheduler;
import java.nio.file.Path;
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

    /** A wrong folder or table would otherwise look like success. */
    public void requireLedger() {
        if (engine.lacksLedger(feed)) {
            throw DeltagateException.notFound(
                    "feed " + feed.name() + " has no ledger in " + backend.location(feed.name())
                            + "; run it first, or give the --state, --table or --stack of its runs");
        }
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
