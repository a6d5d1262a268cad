package dev.deltagate.cli.options;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a ledger, for any command to mix in. */
public final class LedgerOptions {
    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "The embedded ledger's folder. Default: .deltagate beside the feed file.")
    private @Nullable Path state;

    @Option(names = "--table", paramLabel = "NAME", description = "Keep the ledger in this DynamoDB table.")
    private @Nullable String table;

    @Option(names = "--stack", paramLabel = "NAME", description = "Use this deployed stack's table, queues and feeds.")
    private @Nullable String stack;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for another process that uses the feed. Default: 60.")
    private int waitSeconds = 60;

    /** Touches no file yet. The embedded ledger is in {@code home} unless {@code --state} is given. */
    public Backend open(CommandContext context, Path home) {
        Flags.atMostOne("--state, --table and --stack", state != null, table != null, stack != null);
        if (stack != null) {
            return AwsBackend.ofStack(context.aws(), Stacks.find(context.aws(), stack));
        }
        if (table != null) {
            return AwsBackend.ofTable(context.aws(), table);
        }
        if (waitSeconds < 0) {
            throw DeltagateException.setup("--wait cannot be negative");
        }
        var ledger = new EmbeddedLedger(state == null ? home.resolve(".deltagate") : state);
        return new EmbeddedBackend(ledger, Duration.ofSeconds(waitSeconds), context.terminal());
    }

    public Optional<String> stackName() {
        return Optional.ofNullable(stack);
    }

    public boolean deployed() {
        return stack != null;
    }
}
