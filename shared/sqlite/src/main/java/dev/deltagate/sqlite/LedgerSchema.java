package dev.deltagate.sqlite;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Head;
import java.sql.SQLException;
import java.util.List;

/** The tables, and the way from each earlier version of them to the present one. */
final class LedgerSchema {
    static final int FIRST_WITH_CHECKSUMS = 2;

    private static final String VERSION_1 = """
            CREATE TABLE heads (
              scope TEXT, shard INTEGER, seq INTEGER, tenure INTEGER, head BLOB, PRIMARY KEY (scope, shard));
            CREATE TABLE shards (
              scope TEXT, shard INTEGER, blocks INTEGER, block_bytes INTEGER, patches INTEGER, patch_bytes INTEGER,
              PRIMARY KEY (scope, shard)) WITHOUT ROWID;
            CREATE TABLE blocks (
              scope TEXT, shard INTEGER, slot INTEGER, data BLOB, PRIMARY KEY (scope, shard, slot));
            CREATE TABLE documents (
              kind TEXT, name TEXT, revision INTEGER, expires INTEGER, body TEXT, PRIMARY KEY (kind, name));
            CREATE INDEX expiring ON documents (expires);
            """;
    private static final String VERSION_2 = """
            CREATE TABLE checksums (
              source TEXT, scope TEXT, name, sum INTEGER, PRIMARY KEY (source, scope, name)) WITHOUT ROWID;
            ALTER TABLE shards ADD COLUMN seals BLOB DEFAULT x'00';
            """;

    private LedgerSchema() {}

    /** 0 if nothing was ever written. */
    static int version(SqlConnection sql) throws SQLException {
        int version = sql.query("PRAGMA user_version", row -> row.getInt(1)).get(0);
        if (version == 0) {
            Database.requireIntact(
                    sql.query("SELECT 1 FROM sqlite_schema", row -> true).isEmpty());
            return 0;
        }
        return StoredFormat.EMBEDDED_LEDGER.check(version);
    }

    /** Call it inside a write transaction. */
    static void upgrade(SqlConnection sql, int from) throws SQLException {
        if (from == 0) {
            sql.script(VERSION_1);
        }
        if (from < FIRST_WITH_CHECKSUMS) {
            addChecksums(sql);
        }
        sql.script("PRAGMA user_version = " + StoredFormat.EMBEDDED_LEDGER.version());
    }

    /** Checks all that can be checked first, since a checksum would vouch for damage that is already there. */
    private static void addChecksums(SqlConnection sql) throws SQLException {
        Database.requireIntact(
                sql.query("PRAGMA integrity_check(1)", row -> row.getString(1)).equals(List.of("ok")));
        String strays = "SELECT scope, shard FROM blocks EXCEPT SELECT scope, shard FROM shards";
        Database.requireIntact(sql.query(strays, row -> true).isEmpty());
        sql.script(VERSION_2);
        for (SqlRow head : CheckedTable.HEADS.all(sql)) {
            Database.requireIntact(Head.decode(head.bytes(4)).seq() == head.number(2));
            CheckedTable.HEADS.put(sql, head.values().toArray());
        }
        for (SqlRow document : CheckedTable.DOCUMENTS.all(sql)) {
            CheckedTable.DOCUMENTS.put(sql, document.values().toArray());
        }
        for (SqlRow shard : CheckedTable.SHARDS.all(sql)) {
            new ShardBlocks(sql, shard.text(0), (int) shard.number(1)).recordSeals();
        }
    }
}
