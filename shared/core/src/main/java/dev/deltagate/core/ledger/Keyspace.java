package dev.deltagate.core.ledger;

/**
 * One view's part of the ledger.
 *
 * @param generation rises when the view gets a new key, which starts it afresh
 */
public record Keyspace(String feed, String view, int generation) {
    /** Undoes {@link #id}, and passes over whatever follows it after a slash. */
    public static Keyspace parse(String id) {
        String[] parts = id.split("/", -1);
        return new Keyspace(parts[0], parts[1], Integer.parseInt(parts[2]));
    }

    /** Unambiguous, because feed and view names hold no slash. Ledgers store it. */
    public String id() {
        return feed + "/" + view + "/" + generation;
    }
}
