package dev.deltagate.core.fingerprint;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.record.Columns;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The stored form of {@code track-fields}: a marker, then each column's name and 128 bits of its digest. */
public final class FieldDigests {
    private static final int WIDTH = 16;
    /** Well inside DynamoDB's item limit. */
    private static final int MOST_BYTES = 128 << 10;

    private static final int TOO_MANY = 0;
    private static final int LISTED = 1;

    private FieldDigests() {}

    static Bytes encode(Map<String, byte[]> digests) {
        var out = new Encoder(32 * digests.size() + 1).tag(LISTED);
        digests.forEach((name, digest) -> out.text(name).raw(digest, 0, WIDTH));
        return new Bytes(out.size() > MOST_BYTES ? new byte[] {TOO_MANY} : out.toArray());
    }

    /** The columns that differ, spelt as in the row where it has them, or null if either side is not known. */
    public static @Nullable List<String> changed(Bytes before, Bytes after, Columns columns) {
        if (!isListed(before) || !isListed(after)) {
            return null;
        }
        var differing = new TreeMap<String, Bytes>();
        for (Bytes side : List.of(before, after)) {
            for (var in = new Decoder(side.array(), 1); in.hasMore(); ) {
                differing.merge(in.text(), new Bytes(in.raw(WIDTH)), (old, now) -> old.equals(now) ? null : now);
            }
        }
        return differing.keySet().stream().map(columns::spell).toList();
    }

    private static boolean isListed(Bytes digests) {
        return !digests.isEmpty() && digests.array()[0] == LISTED;
    }
}
