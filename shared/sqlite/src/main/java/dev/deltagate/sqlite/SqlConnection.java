package dev.deltagate.sqlite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;

/** One SQLite connection and its prepared statements, for one thread at a time. */
final class SqlConnection implements AutoCloseable {
    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private int version;

    /** Maps the current row. */
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    SqlConnection(Path file) throws SQLException, IOException {
        // As a URI, so that a ? in a folder's name is not taken for options.
        this(file.toUri().toString());
    }

    SqlConnection(String uri) throws SQLException, IOException {
        connection = connect(uri);
    }

    /** One at a time: two threads that initialise the driver's classes at once could deadlock. */
    private static synchronized Connection connect(String uri) throws SQLException, IOException {
        NativeLibrary.useCache();
        var config = new SQLiteConfig();
        config.setBusyTimeout(10_000);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enableFullSync(true);
        config.setGetGeneratedKeys(false);
        return config.createConnection("jdbc:sqlite:" + uri);
    }

    /** The version of the tables when it was last read, or 0. */
    int version() {
        return version;
    }

    void version(int read) {
        version = read;
    }

    boolean hasChecksums() {
        return version >= LedgerSchema.FIRST_WITH_CHECKSUMS;
    }

    /** Runs statements that take no parameters. */
    void script(String statements) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        }
    }

    void update(String statement, Object... parameters) throws SQLException {
        bind(statement, parameters).executeUpdate();
    }

    <T> List<T> query(String statement, Row<T> mapper, Object... parameters) throws SQLException {
        try (ResultSet rows = bind(statement, parameters).executeQuery()) {
            var results = new ArrayList<T>();
            while (rows.next()) {
                results.add(mapper.read(rows));
            }
            return results;
        }
    }

    /** Rolls back a transaction that is still open. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private PreparedStatement bind(String text, Object[] parameters) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            prepared.put(text, statement);
        }
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }
}
