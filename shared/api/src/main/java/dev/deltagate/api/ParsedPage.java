package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.List;

/** The records inside a JSON body. A record's line is its place in the array, from 1. */
record ParsedPage(List<Value> records) implements Source {
    @Override
    public String uri() {
        return RequestBody.PAGE;
    }

    @Override
    public void read(Feed feed, RowWriter rows) {
        for (int index = 0; index < records.size(); index++) {
            if (!(records.get(index) instanceof Value.Members record)) {
                throw DeltagateException.input("records[" + index + "] must be an object");
            }
            record.members().values().forEach(rows::value);
            rows.end(new Columns(List.copyOf(record.members().keySet())), index + 1L);
        }
    }
}
