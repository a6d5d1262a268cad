package dev.deltagate.cli.options;

import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.core.run.Resources;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.time.Duration;

/** The ledger in a local folder. */
public record EmbeddedBackend(EmbeddedLedger ledger, Duration patience, Terminal terminal) implements Backend {
    @Override
    public String location(String feed) {
        return ledger.file(feed).toString();
    }

    @Override
    public EmbeddedLedger.Lock lock(String feed) {
        return ledger.lock(feed, patience, terminal::say);
    }

    @Override
    public void protect(String feed, FileRoles roles) {
        ledger.files(feed).forEach(file -> roles.reads("the ledger", file));
    }

    @Override
    public Resources metered(Resources resources) {
        return resources;
    }

    @Override
    public void close() {
        ledger.close();
    }
}
