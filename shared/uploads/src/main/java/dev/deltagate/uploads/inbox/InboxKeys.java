package dev.deltagate.uploads.inbox;

import dev.deltagate.core.feed.Feed;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a key in the inbox means. */
public final class InboxKeys {
    /** Folder markers, hidden files, job markers, Office's lock files, and transfers that are renamed when complete. */
    private static final Pattern NO_EXPORT =
            Pattern.compile("(?is)|\\..*|~\\$.*|_SUCCESS|_(started|committed)_\\d+|.*_\\$folder\\$|Thumbs\\.db"
                    + "|.*\\.(filepart|part|partial|tmp|temp|crdownload|uploading)");

    private static final Pattern QUIET_FOLDER = Pattern.compile("(?s).*/[_.][^/]*/.*");
    private static final Pattern MANIFEST = Pattern.compile("(?is)(.*[/.])?manifest\\.json");

    private InboxKeys() {}

    /** Empty unless the key lies in a folder that could be a feed's. */
    public static Optional<String> feed(String key) {
        return Optional.of(key.substring(0, Math.max(0, key.indexOf('/')))).filter(Feed::isName);
    }

    /** Whether uploading the object starts a run. */
    public static boolean runs(ObjectVersion object) {
        return !NO_EXPORT.matcher(object.fileName()).matches() && !isQuiet(object.key());
    }

    /** Whether it lies, below its feed's folder, in one whose name starts with an underscore or a dot. */
    static boolean isQuiet(String key) {
        return QUIET_FOLDER.matcher(key).matches();
    }

    public static boolean isManifest(String key) {
        return MANIFEST.matcher(key).matches();
    }
}
