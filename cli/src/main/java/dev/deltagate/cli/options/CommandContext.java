package dev.deltagate.cli.options;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.delivery.target.Targets;
import dev.deltagate.delivery.target.http.Secrets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command takes from the process around it. */
public final class CommandContext implements AutoCloseable {
    private final Terminal terminal;
    private final Map<String, String> overrides;
    private @Nullable AwsClients aws;
    private @Nullable Targets targets;

    /** The overrides stand in for environment variables, for tests. */
    public CommandContext(Terminal terminal, Map<String, String> overrides) {
        this.terminal = terminal;
        this.overrides = overrides;
    }

    public Terminal terminal() {
        return terminal;
    }

    /** The environment, under the overrides. */
    public Map<String, String> variables() {
        var variables = new HashMap<>(System.getenv());
        variables.putAll(overrides);
        return variables;
    }

    /** For targets that a run writes to itself. The HTTP client loads at the first call. */
    public synchronized Targets targets() {
        if (targets == null) {
            targets = new Targets(Secrets.inVariables(variables()), new SystemScheduler(), null);
        }
        return targets;
    }

    /** No SDK class loads before the first call. */
    public synchronized AwsClients aws() {
        if (aws == null) {
            aws = AwsClients.of(overrides);
        }
        return aws;
    }

    @Override
    public synchronized void close() {
        if (aws != null) {
            aws.close();
        }
    }
}
