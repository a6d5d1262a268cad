package dev.deltagate.cli.options;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.cli.io.Terminal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command takes from the process around it. */
public final class CommandContext implements AutoCloseable {
    private final Terminal terminal;
    private final Map<String, String> awsOverrides;
    private @Nullable AwsClients aws;

    /** The overrides are those of {@link AwsClients}, for tests. */
    public CommandContext(Terminal terminal, Map<String, String> awsOverrides) {
        this.terminal = terminal;
        this.awsOverrides = awsOverrides;
    }

    public Terminal terminal() {
        return terminal;
    }

    /** No SDK class loads before the first call. */
    public synchronized AwsClients aws() {
        if (aws == null) {
            aws = AwsClients.of(awsOverrides);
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
