package dev.deltagate.core.ledger;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.runtime.Backoff;
import dev.deltagate.core.runtime.Scheduler;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A record that several processes change, kept as JSON in one document. Each change is a compare-and-swap. Thread-safe.
 *
 * @param decode reads the stored text, in any version of the format
 * @param absent the value while nothing is stored
 */
public record SharedDocument<T>(
        Documents documents,
        Scheduler scheduler,
        Place place,
        StoredFormat format,
        Function<String, T> decode,
        T absent) {
    private static final int ATTEMPTS = 50;
    private static final Backoff BACKOFF = new Backoff(4, 100);

    /** For a format whose versions all have the shape of {@code absent}. */
    @SuppressWarnings("unchecked") // A record's class is its type.
    public static <T extends Record> SharedDocument<T> of(
            Documents documents, Scheduler scheduler, Place place, StoredFormat format, T absent) {
        return new SharedDocument<>(
                documents, scheduler, place, format, json -> (T) format.read(absent.getClass(), json), absent);
    }

    public Revision<T> read() {
        Optional<Document> stored = documents.get(place.folder(), place.name());
        return stored.map(it -> new Revision<>(it.revision(), decode.apply(it.text())))
                .orElse(new Revision<>(0, absent));
    }

    /** Stores the change, and returns the value as changed. */
    public T update(UnaryOperator<T> change) {
        return update(read(), change).value();
    }

    /** Whenever someone else got in between, the change is applied again to what they stored. */
    public Revision<T> update(Revision<T> known, UnaryOperator<T> change) {
        Revision<T> current = known;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            var next = new Revision<>(current.number() + 1, change.apply(current.value()));
            if (current.number() != 0 && next.value().equals(current.value())) {
                return current;
            }
            var document = new Document(place.name(), next.number(), format.write(next.value()), place.expires());
            if (documents.replace(place.folder(), document)) {
                return next;
            }
            BACKOFF.sleep(scheduler, attempt);
            current = read();
        }
        throw DeltagateException.busy("others kept changing the document " + place.name() + "; try again");
    }

    /** A value, and how often the document has been written: 0 if never. */
    public record Revision<T>(long number, T value) {}

    /** Where the document is, and when it expires, in epoch seconds or 0 for never. */
    public record Place(Documents.Folder folder, String name, long expires) {}
}
