package dev.deltagate.sqlite;

import dev.deltagate.core.ledger.Documents;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Documents in each feed's database. */
record EmbeddedDocuments(Function<String, Database> databases) implements Documents {
    private static final String LIVE =
            "SELECT name, revision, body, expires FROM documents WHERE kind = ? AND (expires = 0 OR expires > unixepoch())";

    @Override
    public Optional<Document> get(Folder folder, String name) {
        return databases.apply(folder.feed()).read(Optional.empty(), sql -> find(sql, folder, name));
    }

    @Override
    public List<Document> list(Folder folder, Order order, int limit) {
        String query = LIVE + " ORDER BY name " + (order == Order.ASCENDING ? "ASC" : "DESC") + " LIMIT ?";
        return databases
                .apply(folder.feed())
                .read(List.of(), sql -> sql.query(query, EmbeddedDocuments::document, kind(folder), limit));
    }

    @Override
    public void put(Folder folder, Document document) {
        databases.apply(folder.feed()).write(sql -> store(sql, folder, document));
    }

    @Override
    public boolean replace(Folder folder, Document document) {
        return databases.apply(folder.feed()).write(sql -> {
            Optional<Document> stored = find(sql, folder, document.name());
            return stored.map(Document::revision).orElse(0L) == document.revision() - 1
                    ? store(sql, folder, document)
                    : stored.equals(Optional.of(document));
        });
    }

    @Override
    public void delete(Folder folder, String name) {
        databases.apply(folder.feed()).write(sql -> {
            sql.update("DELETE FROM documents WHERE kind = ? AND name = ?", kind(folder), name);
            return true;
        });
    }

    /** With the feed, because names that differ only in case share a file on some systems. */
    private static String kind(Folder folder) {
        return folder.feed() + "/" + folder.kind();
    }

    private static Optional<Document> find(SqlConnection sql, Folder folder, String name) throws SQLException {
        return sql.query(LIVE + " AND name = ?", EmbeddedDocuments::document, kind(folder), name).stream()
                .findFirst();
    }

    private static boolean store(SqlConnection sql, Folder folder, Document document) throws SQLException {
        sql.update("DELETE FROM documents WHERE expires BETWEEN 1 AND unixepoch()");
        String replace = "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?)";
        sql.update(replace, kind(folder), document.name(), document.revision(), document.expires(), document.text());
        return true;
    }

    private static Document document(ResultSet row) throws SQLException {
        return new Document(row.getString(1), row.getLong(2), row.getString(3), row.getLong(4));
    }
}
