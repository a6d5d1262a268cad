package dev.deltagate.cli.options;

import dev.deltagate.aws.Stack;
import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.util.Optional;

/** The ledger that {@link LedgerOptions} chose, and what comes with it. Thread-safe. */
public interface Backend extends AutoCloseable {
    ManagedLedger ledger();

    /** Says where a feed's ledger is, for messages. */
    String location(String feed);

    /** Hold this around whatever writes to the feed's ledger, and no longer: it keeps other processes waiting. */
    EmbeddedLedger.Lock lock(String feed);

    /** The queues that feed files name. Empty for the embedded ledger, which ignores them. */
    default Optional<Outputs> queues() {
        return Optional.empty();
    }

    default Optional<Stack> stack() {
        return Optional.empty();
    }

    /** Notes the local files that the feed's ledger consists of. */
    default void protect(String feed, FileRoles roles) {}

    /** Makes a run that starts now report what it asks of AWS. */
    Resources metered(Resources resources);

    @Override
    default void close() {}
}
