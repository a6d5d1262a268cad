package dev.deltagate.sqlite;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A table whose rows each have a checksum in the table {@code checksums}. SQLite checks no content, and a checksum
 * inside a row would vanish with it. Kept apart, it also shows a row that is lost, stale or under the wrong key.
 */
enum CheckedTable {
    HEADS("heads", "scope", "shard"),
    SHARDS("shards", "scope", "shard"),
    DOCUMENTS("documents", "kind", "name");

    private static final String CHECKSUM = " FROM checksums WHERE source = ? AND scope = ? AND name = ?";

    private final String table;
    private final String fromRow;

    CheckedTable(String table, String scope, String name) {
        this.table = table;
        this.fromRow = " FROM " + table + " WHERE " + scope + " = ? AND " + name + " = ?";
    }

    /** All the columns of a row, as it was written. */
    Optional<SqlRow> find(SqlConnection sql, String scope, Object name) throws SQLException {
        List<SqlRow> rows = sql.query("SELECT *" + fromRow, SqlRow::read, scope, name);
        if (sql.hasChecksums()) {
            List<Long> expected = sql.query("SELECT sum" + CHECKSUM, row -> row.getLong(1), table, scope, name);
            Database.requireIntact(rows.size() == expected.size()
                    && (rows.isEmpty() || rows.get(0).checksum() == expected.get(0)));
        }
        return rows.stream().findFirst();
    }

    /** The first two values are the row's key. */
    void put(SqlConnection sql, Object... values) throws SQLException {
        sql.update("INSERT OR REPLACE INTO " + table + " VALUES (?" + ", ?".repeat(values.length - 1) + ")", values);
        long checksum = new SqlRow(List.of(values)).checksum();
        sql.update("INSERT OR REPLACE INTO checksums VALUES (?, ?, ?, ?)", table, values[0], values[1], checksum);
    }

    void delete(SqlConnection sql, String scope, Object name) throws SQLException {
        sql.update("DELETE" + fromRow, scope, name);
        sql.update("DELETE" + CHECKSUM, table, scope, name);
    }

    /** Every row, unchecked. */
    List<SqlRow> all(SqlConnection sql) throws SQLException {
        return sql.query("SELECT * FROM " + table, SqlRow::read);
    }
}
