package dev.deltagate.aws.dynamodb;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.LedgerContract;
import dev.deltagate.emulators.Emulators;

class DynamoLedgerTest extends LedgerContract {
    private static final Ledger LEDGER = new DynamoLedger(
            AwsClients.of(Emulators.get().environment()), Emulators.get().newTable());

    @Override
    protected Ledger ledger() {
        return LEDGER;
    }
}
