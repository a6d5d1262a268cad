package dev.deltagate.formats.table;

import dev.deltagate.core.record.Columns;
import dev.deltagate.formats.io.ReadContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Guesses which of a table's first rows is its header. {@link HeaderCheck} refuses a guess that could lose a record. */
public final class HeaderSearch {
    /** A title may hold a field's name too, but the rows below do not fit it. */
    private static final Comparator<Header> LIKELIHOOD = Comparator.comparingInt(Header::matches)
            .thenComparing(Header::fitsMost)
            .thenComparing(header -> !header.row().isRemark());

    private HeaderSearch() {}

    /** The feed's own names, as a row on line 0, if it gives them. There must be at least one row. */
    public static Header find(ReadContext context, List<TopRow> top) {
        var sample = new ArrayList<>(top.stream().filter(row -> !row.isRule()).toList());
        if (!context.input().header().isEmpty()) {
            sample.add(0, new TopRow(0, context.input().header()));
            return new Header(sample, 0, 0);
        }
        Set<String> fields = context.feed().fieldNames();
        Header found = withMostFields(sample.isEmpty() ? top : sample, fields);
        found = found.matches() > 0 ? found : belowTitles(found.sample());
        Header joined = joinedWithNextRow(found);
        return count(joined.row(), fields) >= found.matches() ? withLastColumn(joined) : found;
    }

    private static Header withMostFields(List<TopRow> sample, Set<String> fields) {
        Header best = new Header(sample, 0, 0);
        for (int i = 0; i < sample.size(); i++) {
            var candidate = new Header(sample, i, count(sample.get(i), fields));
            int order = candidate.matches() == 0 ? -1 : LIKELIHOOD.compare(candidate, best);
            if (order > 0 || (order == 0 && supersedes(candidate, best))) {
                best = candidate;
            }
        }
        return best;
    }

    private static int count(TopRow row, Set<String> fields) {
        Set<String> names = row.cells().stream().map(Columns::fold).collect(Collectors.toSet());
        return (int) fields.stream().map(Columns::fold).filter(names::contains).count();
    }

    /** Whether the earlier row, which holds the same fields, is a title set apart from the later one. */
    private static boolean supersedes(Header later, Header earlier) {
        return later.followsGap()
                && later.index() == earlier.index() + 1
                && later.row().looksLikeNames()
                && later.row().filled() >= earlier.row().filled()
                && !later.row().cells().equals(earlier.row().cells());
    }

    /**
     * Passes over rows only if they are plainly titles, since a header taken for a title would cost the first record.
     * In doubt the first row is the header, and rows that do not fit it are rejected in the open.
     */
    private static Header belowTitles(List<TopRow> sample) {
        var first = new Header(sample, 0, 0);
        boolean sparse = first.row().filled() == 1 && first.row().width() > 2;
        if (first.fitsMost() && (first.row().looksLikeNames() || namesASeries(first.row())) && !sparse) {
            return first;
        }
        List<Header> candidates = IntStream.range(1, first.fitsMost() ? Math.min(4, sample.size()) : sample.size())
                .mapToObj(index -> new Header(sample, index, 0))
                .toList();
        return Stream.of(
                        candidates.stream()
                                .filter(it -> isPlausible(it) && (it.followsGap() || hasOnlyTitlesAbove(it))),
                        candidates.stream().filter(HeaderSearch::standsOverFigures),
                        candidates.stream()
                                .filter(HeaderSearch::hasOnlyTitlesAbove)
                                .map(HeaderSearch::withLastColumn)
                                .filter(HeaderSearch::isPlausible))
                .flatMap(found -> found.limit(1))
                .findFirst()
                .orElse(first);
    }

    /** Columns may be named after years, days or sizes. */
    private static boolean namesASeries(TopRow row) {
        int width = row.width();
        return width > 2
                && row.filled() == width
                && !row.isRemark()
                && row.kind(width - 1).isFigure()
                && row.kind(width - 2).isFigure();
    }

    private static boolean isPlausible(Header header) {
        return header.row().filled() > 1
                && header.row().looksLikeNames()
                && (header.fitsMost() || header.body().isEmpty());
    }

    private static boolean hasOnlyTitlesAbove(Header header) {
        return IntStream.range(0, header.index()).allMatch(i -> {
            TopRow above = header.sample().get(i);
            return above.filled() == 1
                    || above.isRemark()
                    || above.groups(header.sample().get(i + 1));
        });
    }

    /** A full row of words over a column of figures is no record, whatever stands above it. */
    static boolean standsOverFigures(Header header) {
        return header.row().filled() == header.row().width()
                && isPlausible(header)
                && header.kinds().hasFigureColumn();
    }

    /** Reads "Price", over "net" and "gross", as "Price net" and "Price gross". */
    private static Header joinedWithNextRow(Header upper) {
        if (upper.body().size() < 2 || !isSecondRow(upper, new Header(upper.sample(), upper.index() + 1, 0))) {
            return upper;
        }
        TopRow lower = upper.body().get(0);
        var names = new ArrayList<String>();
        String group = "";
        for (int i = 0; i < Math.max(upper.row().size(), lower.size()); i++) {
            group = upper.row().has(i) || !lower.has(i) ? upper.row().cell(i) : group;
            names.add((group + " " + lower.cell(i)).strip());
        }
        return upper.renamed(names, 2);
    }

    /** Each row of such a header names a column that the other does not, and the second has a word over figures. */
    private static boolean isSecondRow(Header upper, Header lower) {
        TopRow first = upper.row();
        TopRow second = lower.row();
        int width = Math.max(first.width(), second.width());
        var below = new ColumnKinds(
                width, lower.body().stream().filter(row -> row.fits(width)).toList());
        return !lower.followsGap()
                && second.looksLikeNames()
                && IntStream.range(1, width).anyMatch(i -> !first.has(i) && second.has(i) && second.has(i - 1))
                && IntStream.range(0, width).anyMatch(i -> first.has(i) && !second.has(i) && below.isAlwaysFilled(i))
                && IntStream.range(0, width).anyMatch(i -> second.has(i) && below.holdsFigures(i));
    }

    /** Where the header ends in an empty cell that most rows fill, that is a column without a name. */
    private static Header withLastColumn(Header header) {
        int width = header.row().width();
        long filling = header.body().stream()
                .filter(row -> row.size() == header.row().size() && row.width() == width + 1)
                .count();
        if (header.row().filled() < 2 || filling * 2 <= header.body().size()) {
            return header;
        }
        var names = new ArrayList<>(header.row().cells());
        names.set(width, ColumnNames.unnamed(width));
        return header.renamed(names, 1);
    }
}
