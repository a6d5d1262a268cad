package dev.deltagate.formats.table;

import dev.deltagate.core.record.Columns;
import dev.deltagate.formats.io.ReadContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The row, among a table's first, that names its columns.
 *
 * @param sample the first rows that are not empty; never none
 * @param matches how many of the feed's fields the header holds
 */
public record Header(List<TopRow> sample, int index, int matches) {
    /** The feed's own names, as a row on line 0, if it gives them. */
    public static Header of(ReadContext context, List<TopRow> sample) {
        List<String> names = context.input().header();
        if (names.isEmpty()) {
            return find(sample, context.feed().fieldNames());
        }
        var rows = new ArrayList<>(sample);
        rows.add(0, new TopRow(0, names));
        return new Header(rows, 0, 0);
    }

    /** Finds the row with most of the feed's fields or, if no row has any, the first that is not a title. */
    private static Header find(List<TopRow> sample, Collection<String> fields) {
        // A title may hold a field's name too, but the rows below do not fit it.
        Comparator<Header> likelihood = Comparator.comparingInt(Header::matches)
                .thenComparing(Header::fitsMost)
                .thenComparing(header -> !header.row().isRemark());
        Header best = new Header(sample, 0, 0);
        for (int i = 0; i < sample.size(); i++) {
            var candidate = new Header(sample, i, count(sample.get(i), fields));
            int order = candidate.matches == 0 ? -1 : likelihood.compare(candidate, best);
            if (order > 0 || (order == 0 && candidate.supersedes(best))) {
                best = candidate;
            }
        }
        return best.matches > 0 ? best : belowTitles(sample);
    }

    public TopRow row() {
        return sample.get(index);
    }

    public List<TopRow> body() {
        return sample.subList(index + 1, sample.size());
    }

    /** Fails if leaving out the rows above could lose a record, as where the header was sorted in among them. */
    void refuseRecordsAbove(ReadContext context) {
        if (index == 0) {
            return;
        }
        var below = new ColumnKinds(
                row().width(), body().stream().filter(row -> row.fits(row())).toList());
        for (TopRow above : sample.subList(0, index)) {
            boolean caption = above.isCaption() && (row().width() > 1 || followsGap());
            if (caption || above.isRemark() || !above.fits(row())) {
                continue;
            }
            if (fitting() == 0 ? !followsGap() && above.filled() * 2 > row().width() : below.resemble(above)) {
                throw context.refuse(
                        above.line(),
                        "this looks like a record, but the header is below it, on line " + row().line()
                                + "; if the lines above the header are titles, set input.skip-first: "
                                + (row().line() - 1) + ", and if they are records, list the columns in input.header");
            }
        }
    }

    /** How many rows below are well formed. */
    public long fitting() {
        return body().stream().filter(below -> below.fits(row())).count();
    }

    boolean fitsMost() {
        return fitting() * 2 > body().size();
    }

    /** Whether the rows are just as likely one column of texts that hold the delimiter, as a table under a title. */
    public boolean isDoubtful() {
        return index > 0
                && !followsGap()
                && sample.get(0).size() == 1
                && !sample.get(0).isRemark()
                && body().stream().noneMatch(TopRow::hasDigit);
    }

    /** Whether the earlier row, which holds the same fields, is a title set apart from this one. */
    private boolean supersedes(Header earlier) {
        return followsGap()
                && index == earlier.index + 1
                && row().looksLikeNames()
                && row().filled() >= earlier.row().filled()
                && !row().cells().equals(earlier.row().cells());
    }

    private boolean followsGap() {
        return index > 0 && row().line() > sample.get(index - 1).line() + 1;
    }

    private static int count(TopRow row, Collection<String> fields) {
        Set<String> names = new HashSet<>();
        row.cells().forEach(cell -> names.add(Columns.fold(cell)));
        return (int) fields.stream().map(Columns::fold).filter(names::contains).count();
    }

    /**
     * Passes over rows only if they are plainly titles, since a header taken for a title would cost the first record.
     * In doubt the first row is the header, and rows that do not fit it are rejected in the open.
     */
    private static Header belowTitles(List<TopRow> sample) {
        var first = new Header(sample, 0, 0);
        if (first.fitsMost() && first.row().looksLikeNames() && !first.isSparse()) {
            return first;
        }
        boolean titlesOnly = true;
        for (int i = 1; i < sample.size(); i++) {
            TopRow above = sample.get(i - 1);
            titlesOnly &= above.filled() == 1 || above.isRemark() || above.groups(sample.get(i));
            var candidate = new Header(sample, i, 0);
            boolean apart = titlesOnly || candidate.followsGap();
            if (apart && candidate.isPlausible() && (!first.fitsMost() || i <= 3)) {
                return candidate;
            }
        }
        return first;
    }

    private boolean isSparse() {
        return row().filled() == 1 && row().width() > 2;
    }

    private boolean isPlausible() {
        return row().filled() > 1 && row().looksLikeNames() && (fitsMost() || body().isEmpty());
    }
}
