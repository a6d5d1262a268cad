package dev.deltagate.core.admin;

import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import java.util.Set;

/** A ledger that can also list and erase all that it holds for a feed. On DynamoDB both scan the whole table. */
public interface ManagedLedger extends Ledger {
    /** Found by looking, so that it needs no list of views or of kinds of document. */
    Inventory inventory(String feed);

    /** Removes the feed's entries, and then its heads and documents, so that no entry outlives its view's state. */
    void erase(String feed);

    /** Destroys the copies that the ledger's own storage may still have of what was deleted or replaced. */
    void scrub(String feed);

    /**
     * What a feed has in a ledger.
     *
     * @param keyspaces those with a head, without which no entry is written
     * @param documents expired ones too, if they are still stored
     */
    record Inventory(Set<Keyspace> keyspaces, Set<Address> documents) {}

    /** Where a document is. */
    record Address(Documents.Folder folder, String name) {}
}
