package dev.deltagate.core.ledger;

/**
 * One view's part of the ledger.
 *
 * @param generation rises when the view gets a new key, which starts it afresh
 */
public record Keyspace(String feed, String view, int generation) {
    /** Unambiguous, because feed and view names hold no slash. Ledgers store it. */
    public String id() {
        return feed + "/" + view + "/" + generation;
    }
}
