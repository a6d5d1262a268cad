package dev.deltagate.sqlite;

import dev.deltagate.core.ledger.Documents;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Documents in each feed's database. */
record EmbeddedDocuments(Function<String, Database> databases) implements Documents {
    /** From both tables, so that a document which one of them has lost is noticed. */
    private static final String NAMES = "SELECT name FROM documents WHERE kind = ?1"
            + " UNION SELECT name FROM checksums WHERE source = 'documents' AND scope = ?1 ORDER BY name";

    @Override
    public Optional<Document> get(Folder folder, String name) {
        return databases.apply(folder.feed()).read(Optional.empty(), sql -> find(sql, folder, name));
    }

    @Override
    public List<Document> list(Folder folder, Order order, int limit) {
        return databases.apply(folder.feed()).read(List.of(), sql -> {
            String query = (sql.hasChecksums() ? NAMES : "SELECT name FROM documents WHERE kind = ? ORDER BY name")
                    + (order == Order.ASCENDING ? " ASC" : " DESC");
            var names = sql.query(query, row -> row.getString(1), kind(folder)).iterator();
            var found = new ArrayList<Document>();
            while (found.size() < limit && names.hasNext()) {
                find(sql, folder, names.next()).ifPresent(found::add);
            }
            return found;
        });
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
            CheckedTable.DOCUMENTS.delete(sql, kind(folder), name);
            return true;
        });
    }

    /** With the feed, because names that differ only in case share a file on some systems. */
    private static String kind(Folder folder) {
        return folder.feed() + "/" + folder.kind();
    }

    private static Optional<Document> find(SqlConnection sql, Folder folder, String name) throws SQLException {
        return CheckedTable.DOCUMENTS
                .find(sql, kind(folder), name)
                .map(EmbeddedDocuments::document)
                .filter(document -> !expired(document));
    }

    private static boolean store(SqlConnection sql, Folder folder, Document document) throws SQLException {
        dropExpired(sql);
        CheckedTable.DOCUMENTS.put(
                sql, kind(folder), document.name(), document.revision(), document.expires(), document.text());
        return true;
    }

    /** Checks each first, or a damaged date would remove a live document along with its checksum. */
    private static void dropExpired(SqlConnection sql) throws SQLException {
        String query = "SELECT kind, name FROM documents WHERE expires BETWEEN 1 AND unixepoch()";
        for (String[] key : sql.query(query, row -> new String[] {row.getString(1), row.getString(2)})) {
            if (CheckedTable.DOCUMENTS
                    .find(sql, key[0], key[1])
                    .filter(row -> expired(document(row)))
                    .isPresent()) {
                CheckedTable.DOCUMENTS.delete(sql, key[0], key[1]);
            }
        }
    }

    private static boolean expired(Document document) {
        return document.expires() != 0 && document.expires() <= Instant.now().getEpochSecond();
    }

    private static Document document(SqlRow row) {
        return new Document(row.text(1), row.number(2), row.text(4), row.number(3));
    }
}
