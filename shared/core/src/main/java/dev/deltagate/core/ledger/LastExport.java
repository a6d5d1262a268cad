package dev.deltagate.core.ledger;

import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a view's last export looked like, so that the next can be seen to be broken.
 *
 * @param ends per part that had records, its last keys as {@link #end} gives them, one after another
 * @param unfinished how many parts lacked their last line end
 * @param unreadable how many rows had no readable key, in the last snapshot whose deletes were not withheld
 */
public record LastExport(ColumnUse columns, List<String> ends, int unfinished, long unreadable) {
    /** For a count that an earlier version did not keep, or that no export has given yet. */
    public static final int UNKNOWN = -1;

    public static final int END_KEYS = 5;
    /** In place of {@code unreadable}, before the first export. */
    public static final int NEVER = -2;

    public static final LastExport NONE = new LastExport(ColumnUse.NONE, List.of(), UNKNOWN, NEVER);

    private static final int END_LENGTH = 4;

    /** Stands for a key by 24 bits of its hash, so that the ends of ten thousand parts fit in a document. */
    public static String end(int keyHash) {
        byte[] bits = {(byte) (keyHash >>> 24), (byte) (keyHash >>> 16), (byte) (keyHash >>> 8)};
        return Base64.getEncoder().encodeToString(bits);
    }

    /** The last keys of one part. */
    public static List<String> keysOf(String ends) {
        return IntStream.range(0, ends.length() / END_LENGTH)
                .mapToObj(key -> ends.substring(key * END_LENGTH, (key + 1) * END_LENGTH))
                .toList();
    }

    public LastExport with(ColumnUse others) {
        return new LastExport(others, ends, unfinished, unreadable);
    }

    /**
     * The compared columns.
     *
     * @param everywhere those that every record of the last snapshot had
     * @param header whether a header declared those, as opposed to each record naming them
     * @param known all that stored fingerprints may cover, in lower case; null if nobody knows
     * @param filled those that most records filled, in lower case
     */
    public record ColumnUse(
            List<String> everywhere,
            boolean header,
            @Nullable List<String> known,
            List<String> filled) {
        public static final ColumnUse NONE = new ColumnUse(List.of(), false, null, List.of());
    }
}
