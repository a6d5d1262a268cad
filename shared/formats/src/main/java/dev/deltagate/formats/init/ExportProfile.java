package dev.deltagate.formats.init;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.source.RowWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes an export's rows and keeps, for each field, what it looks like and a hash of each value. */
final class ExportProfile implements RowWriter, AutoCloseable {
    private final Map<String, Tracked> fields = new LinkedHashMap<>();
    private final List<Value> cells = new ArrayList<>();
    private final ValueHashes hashes = new ValueHashes();
    private long rows;
    private long malformed;
    private long firstMalformed;
    private long headerLine;
    private boolean escapedQuotes;
    private TableEnd end = new TableEnd();

    private record Tracked(FieldProfile field, int position) {}

    long rows() {
        return rows;
    }

    long malformed() {
        return malformed;
    }

    long firstMalformed() {
        return firstMalformed;
    }

    long headerLine() {
        return headerLine;
    }

    /** Whether some value holds a backslash before a quote. */
    boolean hasEscapedQuotes() {
        return escapedQuotes;
    }

    /** Of the last file. */
    TableEnd end() {
        return end;
    }

    /** In the order of the hashes. */
    List<FieldProfile> fields() {
        return fields.values().stream().map(Tracked::field).toList();
    }

    ValueHashes hashes() {
        return hashes;
    }

    /** Starts one of the files that the user named. */
    void startFile() {
        hashes.startFile();
        startPart();
    }

    @Override
    public void part(String uri) {
        startPart();
    }

    private void startPart() {
        fields().forEach(FieldProfile::startFile);
        end = new TableEnd();
    }

    @Override
    public void header(Columns columns, long line) {
        headerLine = line;
        columns.names().forEach(name -> track(name, Columns.fold(name)));
    }

    @Override
    public void value(Value value) {
        cells.add(value);
    }

    @Override
    public void end(Columns columns, long line) {
        for (int i = 0; i < cells.size(); i++) {
            add(columns.names().get(i), columns.folded(i), cells.get(i));
        }
        // A key is in every row, so the fields that the first row lacks need no hashes.
        hashes.endRow(fields.size());
        rows++;
        end.add(cells, true);
        cells.clear();
    }

    @Override
    public void discard() {
        cells.clear();
    }

    @Override
    public void malformed(long line, String reason) {
        firstMalformed = malformed++ == 0 ? line : firstMalformed;
        end.add(cells, false);
        escapedQuotes = escapedQuotes || cells.stream().anyMatch(ExportProfile::hasEscapedQuote);
        cells.clear();
    }

    private void add(String name, String path, Value value) {
        if (value instanceof Value.Members object) {
            object.members().forEach((member, inner) -> add(name + "." + member, path + "." + member, inner));
            return;
        }
        if (fields.size() < Limits.COLUMNS || fields.containsKey(path)) {
            Tracked tracked = track(name, path);
            String text = Keys.text(value);
            if (text != null && !text.isBlank()) {
                escapedQuotes = escapedQuotes || hasEscapedQuote(value);
                tracked.field.add(text);
                hashes.put(tracked.position, text);
            }
        }
    }

    private static boolean hasEscapedQuote(Value value) {
        return value instanceof Value.Text text && text.text().contains("\\\"");
    }

    private Tracked track(String name, String path) {
        Tracked known = fields.get(path);
        return known != null
                ? known
                : fields.computeIfAbsent(path, key -> new Tracked(new FieldProfile(name), fields.size()));
    }

    @Override
    public void close() {
        hashes.close();
    }
}
