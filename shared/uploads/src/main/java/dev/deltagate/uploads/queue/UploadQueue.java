package dev.deltagate.uploads.queue;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.Documents.Order;
import dev.deltagate.core.runtime.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Each feed's waiting files, oldest first. Anyone may add a file; only the holder of the {@link FeedLease} changes one that
 * waits. Every method is safe to repeat after a crash between its writes.
 */
public record UploadQueue(Documents documents, Scheduler scheduler) {
    /** No feed's name starts with an underscore. */
    private static final Folder ACTIVE = new Folder("_feeds", "active");

    private static final Duration KEPT = Duration.ofDays(90);
    private static final Duration SWEPT = Duration.ofDays(7);
    private static final int MOST_FEEDS = 10_000;

    /** Puts a file in the queue, unless this identity was met before, and returns the file as it stands. */
    Upload admit(String feed, String identity, Supplier<Upload> make) {
        Upload first = first(feed, identity).orElseGet(() -> {
            Upload made = make.get();
            var seen = new Document(Digests.sha256(identity), 1, StoredFormat.UPLOAD.write(made), after(KEPT));
            return documents.replace(seen(feed), seen)
                    ? made
                    : first(feed, identity).orElse(made);
        });
        Upload upload = find(feed, first.run())
                .or(() -> documents.replace(files(feed), document(first)) ? Optional.empty() : find(feed, first.run()))
                .orElse(first);
        if (upload.waiting()) {
            enter(upload);
        }
        return upload;
    }

    /** The file of this identity, as it was when admitted. */
    Optional<Upload> first(String feed, String identity) {
        return documents.get(seen(feed), Digests.sha256(identity)).map(it -> Upload.fromJson(it.text()));
    }

    /** Lets the same identity start another run. */
    public void forget(String feed, String identity) {
        documents.delete(seen(feed), Digests.sha256(identity));
    }

    public Optional<Upload> find(String feed, String run) {
        return documents.get(files(feed), run).map(it -> Upload.fromJson(it.text()));
    }

    /** The oldest waiting file. */
    public Optional<Upload> head(String feed) {
        while (true) {
            List<Document> places = documents.list(waiting(feed), Order.ASCENDING, 1);
            if (places.isEmpty()) {
                return Optional.empty();
            }
            Document place = places.get(0);
            Optional<Upload> upload = find(feed, place.text())
                    .filter(it -> it.waiting() && it.place().equals(place.name()));
            if (upload.isPresent()) {
                return upload;
            }
            documents.delete(waiting(feed), place.name());
        }
    }

    /** How many files wait, up to a thousand. */
    public int length(String feed) {
        return documents.list(waiting(feed), Order.ASCENDING, 1_000).size();
    }

    public Upload save(Upload upload) {
        documents.put(files(upload.feed()), document(upload));
        if (!upload.waiting()) {
            documents.delete(waiting(upload.feed()), upload.place());
        }
        return upload;
    }

    /** Stores a released file, unless another release came first. */
    boolean reopen(Upload released) {
        return documents.replace(files(released.feed()), document(released));
    }

    void enter(Upload upload) {
        keepSwept(upload.feed());
        documents.put(waiting(upload.feed()), new Document(upload.place(), 1, upload.run(), 0));
    }

    /** The mark lapses by itself: removing it could race a new file's arrival. */
    public void keepSwept(String feed) {
        documents.put(ACTIVE, new Document(feed, 1, feed, after(SWEPT)));
    }

    /** The feeds that may have waiting files. */
    public List<String> feeds() {
        return documents.list(ACTIVE, Order.ASCENDING, MOST_FEEDS).stream()
                .map(Document::name)
                .toList();
    }

    private Document document(Upload upload) {
        long expires = upload.waiting() ? 0 : after(KEPT);
        return new Document(upload.run(), upload.releases() + 1L, StoredFormat.UPLOAD.write(upload), expires);
    }

    long after(Duration time) {
        return scheduler.now() / 1000 + time.toSeconds();
    }

    private static Folder seen(String feed) {
        return new Folder(feed, "seen");
    }

    private static Folder files(String feed) {
        return new Folder(feed, "files");
    }

    private static Folder waiting(String feed) {
        return new Folder(feed, "waiting");
    }
}
