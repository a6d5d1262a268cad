package dev.deltagate.core.run;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.runtime.Scheduler;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One file, set of parts, or page. A retry of the same input keeps its id.
 *
 * @param page whether the input is a page, which never deletes
 * @param arrival sorts a feed's uploads from oldest to newest as text; empty if the input has no place among them
 * @param started in epoch milliseconds
 * @param expectedRows how many records the caller says that the input has
 * @param given fields that the caller gives every row
 */
public record Run(
        Feed feed,
        String id,
        Mode mode,
        boolean page,
        String arrival,
        long started,
        @Nullable Long expectedRows,
        Map<String, String> given) {
    public Run(Feed feed, String id, Mode mode, boolean page, String arrival, long started) {
        this(feed, id, mode, page, arrival, started, null, Map.of());
    }

    public static Run ofFiles(Feed feed, Mode mode, Scheduler scheduler) {
        long now = scheduler.now();
        return new Run(feed, id(now, scheduler.random()), mode, false, "", now);
    }

    public static Run ofPage(Feed feed, Mode mode, Scheduler scheduler) {
        long now = scheduler.now();
        return new Run(feed, id(now, scheduler.random()), mode, true, "", now);
    }

    /** An id that sorts by time, such as {@code 20270102T033000123Z-9f2c41d07b3e}. */
    public static String id(long epochMillis, long salt) {
        String second = Instant.ofEpochSecond(epochMillis / 1000).toString();
        return second.replace("-", "").replace(":", "").replace("Z", "")
                + Long.toString(1000 + epochMillis % 1000).substring(1) + "Z-"
                + HexFormat.of().toHexDigits(salt).substring(4);
    }

    /** Whether the view's keys that the input lacks are gone. */
    public boolean deletesIn(View view) {
        return view.snapshot() && !page;
    }

    public Run expecting(@Nullable Long rows) {
        return new Run(feed, id, mode, page, arrival, started, rows, given);
    }

    public Run giving(Map<String, String> fields) {
        return new Run(feed, id, mode, page, arrival, started, expectedRows, fields);
    }

    public Run in(Mode other) {
        return new Run(feed, id, other, page, arrival, started, expectedRows, given);
    }
}
