package dev.deltagate.cli.options;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Documents.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings that a feed without a file last ran with, so that other commands need only its name. */
record RememberedFlags(Documents documents, String feed) {
    private static final String NAME = "flags";

    /** Empty if there are none. */
    Map<String, Object> load() {
        var flags = new TreeMap<String, Object>();
        documents.get(folder(), NAME).ifPresent(document -> {
            StoredFormat.REMEMBERED_FLAGS.versionOf(document.text());
            flags.putAll(Json.readMap(document.text()));
            flags.remove("version");
        });
        return flags;
    }

    void store(Map<String, Object> flags) {
        if (!flags.equals(load())) {
            documents.put(folder(), new Document(NAME, 1, StoredFormat.REMEMBERED_FLAGS.write(flags), 0));
        }
    }

    /** As they are typed. */
    static String spell(Map<String, Object> flags) {
        var words = new ArrayList<String>();
        flags.forEach((name, value) -> {
            words.add((value.equals(false) ? "--no-" : "--") + name);
            if (value instanceof List<?> fields) {
                words.add(String.join(",", fields.stream().map(Object::toString).toList()));
            }
        });
        return String.join(" ", words);
    }

    private Documents.Folder folder() {
        return new Documents.Folder(feed, "cli");
    }
}
