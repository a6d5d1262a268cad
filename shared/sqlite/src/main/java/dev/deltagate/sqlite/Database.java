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
    private static final int VERSION = StoredFormat.EMBEDDED_LEDGER.version();

    private final Path file;
    private @Nullable SqlConnection connection;

    /** The body of a transaction. */
    interface Work<T> {
        T run(SqlConnection sql) throws SQLException;
    }

    Database(Path file) {
        this.file = file;
    }

    synchronized boolean exists() {
        return connection != null || !Files.notExists(file);
    }

    /** Returns {@code absent} if nothing was ever written. */
    synchronized <T> T read(T absent, Work<T> work) {
        if (!exists()) {
            return absent;
        }
        return connected(sql -> transaction(sql, "BEGIN", begun -> sql.version() == 0 ? absent : work.run(sql)));
    }

    /** Only a write upgrades an earlier version's file. */
    synchronized <T> T write(Work<T> work) {
        return connected(sql -> {
            if (sql.version() == 0) {
                // The write-ahead log lets other processes read during a run.
                sql.script("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
            }
            return transaction(sql, "BEGIN IMMEDIATE", begun -> {
                if (sql.version() < VERSION) {
                    LedgerSchema.upgrade(sql, sql.version());
                    sql.version(VERSION);
                }
                return work.run(sql);
            });
        });
    }

    /** Rebuilds the file from its rows and empties the write-ahead log, since both keep deleted bytes. */
    synchronized void vacuum() {
        boolean blocked = connected(sql -> {
            sql.script("VACUUM");
            return sql.query("PRAGMA wal_checkpoint(TRUNCATE)", row -> row.getBoolean(1))
                    .get(0);
        });
        if (blocked) {
            throw DeltagateException.busy("another process is reading " + file
                    + ", so deleted keys are still in it; try again when that has ended");
        }
    }

    /** The next call connects again. */
    synchronized void disconnect() {
        try (SqlConnection closing = connection) {
            connection = null;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Fails the transaction as SQLite does when it finds damage itself. */
    static void requireIntact(boolean intact) throws SQLException {
        if (!intact) {
            throw new SQLException("a check failed", null, SQLiteErrorCode.SQLITE_CORRUPT.code);
        }
    }

    DeltagateException damaged() {
        return DeltagateException.setup("the ledger " + file + " is damaged or is no ledger; restore it from a backup,"
                + " or move it away and run the last export that was sent with --baseline");
    }

    private static <T> T transaction(SqlConnection sql, String begin, Work<T> work) throws SQLException {
        sql.update(begin);
        if (sql.version() < VERSION) {
            // Another process may have created or upgraded the tables.
            sql.version(LedgerSchema.version(sql));
        }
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
        return sql;
    }

    private DeltagateException failure(SQLException e) {
        return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xFF)) {
            // The statements are fixed, so they fail to compile or break a constraint only if the tables are damaged.
            case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR, SQLITE_CONSTRAINT -> damaged();
            case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM ->
                DeltagateException.setup("cannot open the ledger " + file + "; it and its folder must be writable");
            default -> DeltagateException.unavailable("cannot use the ledger " + file + ": " + e.getMessage(), e);
        };
    }
}
