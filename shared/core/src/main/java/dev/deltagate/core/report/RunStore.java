package dev.deltagate.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.ledger.Documents;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The reports of a feed's recent file runs. Run ids start with their time, so names sort by age. */
public record RunStore(Documents documents) {
    private static final Duration KEPT = Duration.ofDays(90);
    /** DynamoDB's 400 KB for an item, less room for the rest of it. */
    private static final int MOST_BYTES = 390_000;

    /** Replaces any earlier report of the same run. */
    public void save(Report report) {
        long expires = report.started().plus(KEPT).getEpochSecond();
        String json = report.toJson();
        if (json.getBytes(UTF_8).length > MOST_BYTES) {
            json = report.bare(report.reason(), List.of("the warnings and changed fields were too long to keep here"))
                    .toJson();
        }
        documents.put(folder(report.feed()), new Documents.Document(report.run(), 1, json, expires));
    }

    public Optional<Report> find(String feed, String run) {
        if (!run.matches("[A-Za-z0-9_.-]{1,100}")) {
            return Optional.empty();
        }
        return documents.get(folder(feed), run).map(document -> Report.fromJson(document.text()));
    }

    /** Throws {@code NOT_FOUND} if the feed has no such run. */
    public Report get(String feed, String run) {
        return find(feed, run)
                .orElseThrow(() -> DeltagateException.notFound(
                        "feed " + feed + " has no such run in the last " + KEPT.toDays() + " days; list its runs"));
    }

    /** Newest first. */
    public List<Report> recent(String feed, int limit) {
        return documents.list(folder(feed), Documents.Order.DESCENDING, limit).stream()
                .map(document -> Report.fromJson(document.text()))
                .toList();
    }

    /** Whether the folder holds reports. */
    public static boolean areIn(Documents.Folder folder) {
        return folder.equals(folder(folder.feed()));
    }

    private static Documents.Folder folder(String feed) {
        return new Documents.Folder(feed, "runs");
    }
}
