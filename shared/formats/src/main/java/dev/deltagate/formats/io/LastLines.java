package dev.deltagate.formats.io;

import dev.deltagate.core.source.RowWriter;
import java.io.IOException;
import java.util.List;

/** The lines that {@code skip-last} and {@code trailer} keep from a reader. */
public final class LastLines {
    private LastLines() {}

    /** Passes a line on through {@link RowWriter#leftOut}, if it is a whole row. */
    @FunctionalInterface
    public interface RowParser {
        void leaveOut(String text, long line) throws IOException;
    }

    /**
     * Accounts for a text's last lines, once the rest has been read.
     *
     * @param firstLine the number of the line after those that were read
     * @param rows how many rows were passed on, malformed ones included
     */
    public static void finish(ReadContext context, TextInput text, long firstLine, long rows, RowParser parser)
            throws IOException {
        List<String> lines = text.heldBack().lines().toList();
        boolean trailer = context.input().trailer() != null;
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (Chars.withoutEmptyEnd(lines.get(i)).isEmpty()) {
                continue;
            }
            context.rows().skipped(1);
            if (trailer) {
                context.proofs().trailer(context, lines.get(i), firstLine + i, rows);
                trailer = false;
            } else {
                parser.leaveOut(lines.get(i), firstLine + i);
            }
        }
    }
}
