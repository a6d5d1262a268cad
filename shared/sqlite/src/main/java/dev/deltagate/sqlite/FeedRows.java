package dev.deltagate.sqlite;

import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Keyspace;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** All of one feed's rows. Feeds whose names differ only in case share a file on some systems. */
record FeedRows(Database database, String feed) {
    ManagedLedger.Inventory inventory() {
        return database.read(new ManagedLedger.Inventory(Set.of(), Set.of()), sql -> {
            var keyspaces = keys(sql, "heads", "scope", "shard", row -> Keyspace.parse(row.getString(1)));
            var documents = keys(
                    sql,
                    "documents",
                    "kind",
                    "name",
                    row -> new ManagedLedger.Address(
                            new Documents.Folder(feed, row.getString(1).substring(prefix().length())),
                            row.getString(2)));
            return new ManagedLedger.Inventory(Set.copyOf(keyspaces), Set.copyOf(documents));
        });
    }

    void erase() {
        if (!database.exists()) {
            return;
        }
        database.write(sql -> {
            for (String table : List.of("blocks", "shards", "heads", "checksums")) {
                sql.update("DELETE FROM " + table + where("scope"), prefix());
            }
            sql.update("DELETE FROM documents" + where("kind"), prefix());
            return true;
        });
    }

    /** A deleted key stays in its block, and in the patch that deletes it, until they are folded. */
    void scrub() {
        if (!database.exists()) {
            return;
        }
        database.write(sql -> {
            String patched = "SELECT scope, shard FROM shards" + where("scope") + " AND patches > 0";
            for (PackedShard shard :
                    sql.query(patched, row -> new PackedShard(database, row.getString(1), row.getInt(2)), prefix())) {
                shard.fold(sql);
            }
            return true;
        });
        database.vacuum();
    }

    /** From the checksums too, so that a row which its table has lost is noticed when it is read. */
    private <T> List<T> keys(SqlConnection sql, String table, String scope, String name, SqlConnection.Row<T> mapper)
            throws SQLException {
        String checked = " UNION SELECT scope, name FROM checksums" + where("scope") + " AND source = '" + table + "'";
        return sql.query(
                "SELECT " + scope + ", " + name + " FROM " + table + where(scope) + (sql.hasChecksums() ? checked : ""),
                mapper,
                prefix());
    }

    private String prefix() {
        return feed + "/";
    }

    private static String where(String column) {
        return " WHERE instr(" + column + ", ?1) = 1";
    }
}
