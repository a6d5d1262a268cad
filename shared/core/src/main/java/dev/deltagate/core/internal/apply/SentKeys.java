package dev.deltagate.core.internal.apply;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.report.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * The keys that one run of files sent, kept for a week so that the run can be repeated. Each of the run's tasks has a
 * folder of numbered documents. A batch is noted before its fingerprints are stored, so no key is sent, stored and
 * yet unlisted.
 */
public final class SentKeys {
    /** How long after a run's start its keys can be relied on. */
    public static final Duration KEPT = Duration.ofDays(8);

    private static final String KIND = "sent/";
    private static final int WRITTEN = 0;
    private static final int DELETED = 1;
    private static final int DOCUMENT_BYTES = 200_000;

    private final Documents documents;
    private final Documents.Folder folder;
    private long next;

    /** The task is one of a staged run's, or 0. */
    public SentKeys(Documents documents, String feed, String run, int task) {
        this.documents = documents;
        this.folder = new Documents.Folder(feed, KIND + run + "/" + task);
    }

    /** Whether the folder holds sent keys. */
    public static boolean areIn(Documents.Folder folder) {
        return folder.kind().startsWith(KIND);
    }

    /** A stored document's text, less some of its keys. */
    public static String without(String text, BiPredicate<Keyspace, Key> forgotten) {
        Batch batch = StoredFormat.SENT_KEYS.read(Batch.class, text);
        var kept = new Encoder();
        for (var in = new Decoder(Base64.getDecoder().decode(batch.keys())); in.hasMore(); ) {
            var key = new Key(in.sized());
            long sent = in.number();
            if (!forgotten.test(batch.space(), key)) {
                kept.sized(key.utf8()).number(sent);
            }
        }
        return StoredFormat.SENT_KEYS.write(
                new Batch(batch.space(), Base64.getEncoder().encodeToString(kept.toArray())));
    }

    void add(ViewRun viewRun, List<Decision> sent, long now) {
        Keyspace space = viewRun.space();
        var keys = new Encoder();
        for (int i = 0; i < sent.size(); i++) {
            WorkItem item = sent.get(i).item();
            keys.sized(item.key().utf8());
            if (viewRun.view().keyed()) {
                keys.number(item.verdict() == Verdict.DELETED ? DELETED : WRITTEN);
            } else {
                keys.number(viewRun.classifier()
                        .firstAttempt(item.stored(), sent.get(i).sequence()));
            }
            if (keys.size() >= DOCUMENT_BYTES || i == sent.size() - 1) {
                store(
                        StoredFormat.SENT_KEYS.write(
                                new Batch(space, Base64.getEncoder().encodeToString(keys.toArray()))),
                        now / 1000 + KEPT.toSeconds());
                keys.resize(0);
            }
        }
    }

    public void forEach(Consumer<Batch> visitor) {
        for (long number = count() - 1; number >= 0; number--) {
            documents
                    .get(folder, name(number))
                    .ifPresent(it -> visitor.accept(StoredFormat.SENT_KEYS.read(Batch.class, it.text())));
        }
    }

    /** An earlier attempt at the run may have taken the first numbers. */
    private void store(String text, long expires) {
        while (!documents.replace(folder, new Documents.Document(name(next), 1, text, expires))) {
            next = Math.max(next + 1, count());
        }
        next++;
    }

    private long count() {
        return documents.list(folder, Documents.Order.DESCENDING, 1).stream()
                .mapToLong(last -> Long.parseLong(last.name(), 16) + 1)
                .sum();
    }

    private static String name(long number) {
        return HexFormat.of().toHexDigits(number);
    }

    /** The stored form. In base64, each key has a number: written, deleted, or in a time window what its id came from. */
    public record Batch(Keyspace space, String keys) {
        /** What it takes to have each key sent again. */
        public List<WorkItem> repeats(View view) {
            var items = new ArrayList<WorkItem>();
            for (var in = new Decoder(Base64.getDecoder().decode(keys)); in.hasMore(); ) {
                var key = new Key(in.sized());
                long sent = in.number();
                Intent again = Intent.of(sent == DELETED ? Intent.Kind.RESEND : Intent.Kind.RESEND_STORED);
                items.add(WorkItem.of(key, view.keyed() ? again : Intent.reopen(sent)));
            }
            return items;
        }
    }
}
