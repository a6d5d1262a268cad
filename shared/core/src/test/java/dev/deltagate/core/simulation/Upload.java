package dev.deltagate.core.simulation;

import dev.deltagate.core.Table;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The input of a file or page, and how it is to be run.
 *
 * @param extra lines after the rows: a repeat, a blank key or a malformed row
 * @param arrival its place among the feed's uploads, or empty
 * @param patience the milliseconds until its deadline, or 0 for none
 * @param settings null for the world's own feed
 */
record Upload(
        List<Product> rows,
        List<String> extra,
        Mode mode,
        String arrival,
        long patience,
        @Nullable Settings settings) {
    static final String BLANK_KEY = ",,";
    static final String MALFORMED = "torn";

    static Upload of(List<Product> rows) {
        return new Upload(rows, List.of(), Mode.APPLY, "", 0, null);
    }

    Upload in(Mode other) {
        return new Upload(rows, extra, other, arrival, patience, settings);
    }

    Upload under(Settings others) {
        return new Upload(rows, extra, mode, arrival, patience, others);
    }

    Table table() {
        var lines = new ArrayList<String>();
        boolean narrow = settings != null && settings.variant() == Settings.Variant.NO_COLUMN_B;
        lines.add(narrow ? "sku,a" : "sku,a,b");
        rows.forEach(row -> lines.add(narrow ? row.sku() + "," + row.a() : row.toString()));
        lines.addAll(extra);
        return new Table("items.csv", lines);
    }
}
