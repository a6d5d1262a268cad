package dev.deltagate.cli.backend;

import dev.deltagate.aws.Stack;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.time.Duration;
import java.util.Optional;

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
    public Optional<Outputs> queues() {
        return Optional.empty();
    }

    @Override
    public Optional<Stack> stack() {
        return Optional.empty();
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
