package dev.deltagate.cli.options;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.UsageMeter;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.aws.sqs.QueueOutputs;
import dev.deltagate.aws.sqs.SqsSinks;
import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.sqlite.EmbeddedLedger;
import java.util.Optional;

/** The ledger in a DynamoDB table, on its own or in a stack. */
public record AwsBackend(
        UsageMeter meter, String table, ManagedLedger ledger, Optional<Outputs> queues, Optional<Stack> stack)
        implements Backend {
    public static Backend ofTable(AwsClients aws, String table) {
        var queues = new QueueOutputs(new SqsSinks(aws, null), null);
        return new AwsBackend(aws.meter(), table, new DynamoLedger(aws, table), Optional.of(queues), Optional.empty());
    }

    public static Backend ofStack(AwsClients aws, Stack stack) {
        var ledger = new DynamoLedger(aws, stack.table());
        return new AwsBackend(
                aws.meter(), stack.table(), ledger, Optional.of(QueueOutputs.of(aws, stack)), Optional.of(stack));
    }

    @Override
    public String location(String feed) {
        return "table " + table;
    }

    /** The shards' leases keep writers apart. */
    @Override
    public EmbeddedLedger.Lock lock(String feed) {
        return () -> {};
    }

    @Override
    public Resources metered(Resources resources) {
        return resources.metered(meter.fromNow());
    }
}
