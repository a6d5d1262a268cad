package dev.deltagate.formats.nested;

import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.ReadContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Passes on records that name their own fields, with one {@link Columns} for each list of names. */
public final class RecordEmitter {
    private static final int CACHED_CHARACTERS = 1 << 20;

    private final ReadContext context;
    private final Map<List<String>, Columns> cache = new HashMap<>();
    private long cachedCharacters;
    private long count;
    private Columns last = new Columns(List.of());

    public RecordEmitter(ReadContext context) {
        this.context = context;
    }

    /** How many records were passed on, malformed ones included. */
    public long count() {
        return count;
    }

    public void emit(Value record, long line) {
        count++;
        if (record instanceof Value.Members object) {
            context.rows().end(cells(object, line), line);
        } else {
            context.rows().value(record);
            context.rows().malformed(line, "a record must be an object with named fields");
        }
    }

    /** Adds a record's cells, and returns the columns to end the row with. */
    public Columns cells(Value.Members record, long line) {
        Columns columns = columnsOf(record.members(), line);
        for (Value value : record.members().values()) {
            context.rows().value(value);
        }
        return columns;
    }

    private Columns columnsOf(Map<String, Value> members, long line) {
        if (!isLast(members)) {
            List<String> names = List.copyOf(members.keySet());
            Columns known = cache.get(names);
            last = known == null ? remember(context.columns(names, line)) : known;
        }
        return last;
    }

    private Columns remember(Columns columns) {
        if (cachedCharacters > CACHED_CHARACTERS) {
            cache.clear();
            cachedCharacters = 0;
        }
        columns.names().forEach(name -> cachedCharacters += name.length() + 8);
        cache.put(columns.names(), columns);
        return columns;
    }

    private boolean isLast(Map<String, Value> members) {
        if (members.size() != last.size()) {
            return false;
        }
        int position = 0;
        for (String name : members.keySet()) {
            if (!name.equals(last.names().get(position++))) {
                return false;
            }
        }
        return true;
    }
}
