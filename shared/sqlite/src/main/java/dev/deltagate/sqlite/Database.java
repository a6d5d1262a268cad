package dev.deltagate.sqlite;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** One feed's SQLite file, which the first write creates. Each call is one transaction. Thread-safe. */
final class Database {
    // The write-ahead log lets other processes read during a run.
    private static final String SCHEMA = """
            PRAGMA page_size = 16384;
            PRAGMA journal_mode = WAL;
            BEGIN IMMEDIATE;
            CREATE TABLE IF NOT EXISTS heads (
              scope TEXT, shard INTEGER, seq INTEGER, tenure INTEGER, head BLOB, PRIMARY KEY (scope, shard));
            CREATE TABLE IF NOT EXISTS shards (
              scope TEXT, shard INTEGER, blocks INTEGER, block_bytes INTEGER, patches INTEGER, patch_bytes INTEGER,
              PRIMARY KEY (scope, shard)) WITHOUT ROWID;
            CREATE TABLE IF NOT EXISTS blocks (
              scope TEXT, shard INTEGER, slot INTEGER, data BLOB, PRIMARY KEY (scope, shard, slot));
            CREATE TABLE IF NOT EXISTS documents (
              kind TEXT, name TEXT, revision INTEGER, expires INTEGER, body TEXT, PRIMARY KEY (kind, name));
            CREATE INDEX IF NOT EXISTS expiring ON documents (expires);
            """;

    private final Path file;
    private @Nullable SqlConnection connection;
    private boolean hasTables;

    /** The body of a transaction. */
    interface Work<T> {
        T run(SqlConnection sql) throws SQLException;
    }

    Database(Path file) {
        this.file = file;
    }

    /** Returns {@code absent} if nothing was ever written. */
    synchronized <T> T read(T absent, Work<T> work) {
        if (connection == null && Files.notExists(file)) {
            return absent;
        }
        return connected(sql -> hasTables ? transaction(sql, "BEGIN", work) : absent);
    }

    synchronized <T> T write(Work<T> work) {
        return connected(sql -> {
            if (!hasTables) {
                sql.script(SCHEMA + "PRAGMA user_version = " + StoredFormat.EMBEDDED_LEDGER.version() + "; COMMIT");
            }
            return transaction(sql, "BEGIN IMMEDIATE", work);
        });
    }

    /** The next call connects again. */
    synchronized void disconnect() {
        try (SqlConnection closing = connection) {
            connection = null;
            hasTables = false;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    DeltagateException damaged() {
        return DeltagateException.setup("the ledger " + file + " is damaged or is no ledger; restore it from a backup,"
                + " or move it away and run the last export that was sent with --baseline");
    }

    private static <T> T transaction(SqlConnection sql, String begin, Work<T> work) throws SQLException {
        sql.update(begin);
        T result = work.run(sql);
        sql.update("COMMIT");
        return result;
    }

    private <T> T connected(Work<T> work) {
        boolean done = false;
        try {
            T result = work.run(connect());
            done = true;
            return result;
        } catch (SQLException e) {
            throw failure(e);
        } catch (IOException e) {
            throw DeltagateException.unavailable("cannot load SQLite: " + e.getMessage(), e);
        } finally {
            if (!done) {
                disconnect();
            }
        }
    }

    private SqlConnection connect() throws SQLException, IOException {
        SqlConnection sql = connection == null ? new SqlConnection(file) : connection;
        connection = sql;
        if (!hasTables) {
            int version = sql.query("PRAGMA user_version", row -> row.getInt(1)).get(0);
            if (version != 0) {
                StoredFormat.EMBEDDED_LEDGER.check(version);
                hasTables = true;
            }
        }
        return sql;
    }

    private DeltagateException failure(SQLException e) {
        return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xFF)) {
            case SQLITE_CORRUPT, SQLITE_NOTADB -> damaged();
            case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM ->
                DeltagateException.setup("cannot open the ledger " + file + "; it and its folder must be writable");
            default -> DeltagateException.unavailable("cannot use the ledger " + file + ": " + e.getMessage(), e);
        };
    }
}
