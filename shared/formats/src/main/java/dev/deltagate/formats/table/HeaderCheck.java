package dev.deltagate.formats.table;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.formats.io.ReadContext;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Refuses a guessed header that could lose or misname records, and names the setting that decides. */
final class HeaderCheck {
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    private static final Pattern HEADER_RECORD = Pattern.compile("(?i)h|hdr|head|header");

    private final ReadContext context;
    private final Header header;
    private final TopRow row;

    HeaderCheck(ReadContext context, Header header) {
        this.context = context;
        this.header = header;
        row = header.row();
    }

    void run() {
        if (row.line() == 0) {
            return;
        }
        if (header.matches() == 0) {
            refuseRecord();
        }
        // If the feed names fields that no row has, the engine says which.
        if (context.feed().fieldNames().isEmpty()) {
            refuseTitle();
            refuseLoneColumn();
            refuseSecondTable();
        }
        refuseRecordsAbove();
    }

    private void refuseRecord() {
        List<String> figures = row.cells().stream()
                .filter(cell -> CellKind.of(cell).isFigure())
                .toList();
        if (figures.isEmpty() || nameColumns(figures)) {
            return;
        }
        if (HEADER_RECORD.matcher(row.cell(0)).matches()) {
            throw mayBeTitles(
                    row.line(), "this looks like a header record, which does not name the columns", row.line());
        }
        if (header.body().isEmpty()
                || (header.fitting() * 2 >= header.body().size()
                        && header.kinds().resemble(row))) {
            List<String> names = IntStream.range(0, header.usualSize())
                    .mapToObj(ColumnNames::unnamed)
                    .toList();
            context.suggest(context.input().starting((int) row.line() - 1, names));
            throw context.refuse(
                    row.line(),
                    "this looks like a record, so the header seems to be missing; "
                            + context.advise(
                                    "list the columns in input.header, such as [date, payee, amount]",
                                    "send a first line that names the columns"));
        }
    }

    /** Numbers name columns if they are years, or rise in even steps as places and sizes do. */
    private static boolean nameColumns(List<String> figures) {
        if (!figures.stream().allMatch(figure -> figure.matches("\\d{1,9}"))) {
            return false;
        }
        int[] numbers = figures.stream().mapToInt(Integer::parseInt).toArray();
        int step = numbers.length > 1 ? numbers[1] - numbers[0] : 0;
        boolean even =
                step > 0 && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] - numbers[i - 1] == step);
        return figures.stream().allMatch(YEAR.asMatchPredicate()) || (even && (numbers.length > 2 || numbers[1] <= 2));
    }

    private void refuseTitle() {
        boolean title = (row.isCaption() && row.size() > 1) || !row.looksLikeNames();
        if (title && header.body().size() > 1 && !header.fitsMost()) {
            throw mayBeTitles(
                    row.line(), "most rows do not fit this line, so it seems to be a title and no header", row.line());
        }
    }

    /** The rows may be one column of texts that hold the delimiter, just as well as a table under a title. */
    private void refuseLoneColumn() {
        TopRow first = header.sample().get(0);
        if (header.index() > 0
                && !header.followsGap()
                && first.size() == 1
                && !first.isRemark()
                && header.body().stream().noneMatch(TopRow::hasDigit)) {
            throw mayBeTitles(first.line(), "this may be a title, or the header of the only column", row.line() - 1);
        }
    }

    /** A statement may start with a small table about the account, as wide as the one that follows. */
    private void refuseSecondTable() {
        for (int i = header.index() + 2; i < header.sample().size(); i++) {
            var later = new Header(header.sample(), i, 0);
            if (later.followsGap()
                    && HeaderSearch.standsOverFigures(later)
                    && !later.row().hasNamesOf(row)
                    && later.above().stream().noneMatch(later.kinds()::resemble)) {
                throw mayBeTitles(
                        later.row().line(),
                        "this looks like the header of a second table",
                        later.row().line() - 1);
            }
        }
    }

    /** Leaving out the rows above would lose records where the header was sorted in among them. */
    private void refuseRecordsAbove() {
        List<TopRow> suspects = header.above().stream()
                .filter(above -> above.fits(row.width()) && !above.isRemark())
                .filter(above -> !above.isCaption() || (row.width() == 1 && !header.followsGap()))
                .toList();
        if (suspects.isEmpty()) {
            return;
        }
        ColumnKinds below = header.kinds();
        for (TopRow above : suspects) {
            if (header.fitting() == 0
                    ? !header.followsGap() && above.filled() * 2 > row.width()
                    : below.resemble(above)) {
                throw context.refuse(
                        above.line(),
                        "this looks like a record, but the header is below it, on line " + row.line()
                                + context.advise(
                                        "; if the lines above the header are titles, set input.skip-first: "
                                                + (row.line() - 1)
                                                + ", and if they are records, list the columns in input.header",
                                        "; send the header first"));
            }
        }
    }

    private DeltagateException mayBeTitles(long line, String why, long titleLines) {
        context.suggest(context.input().starting((int) titleLines, List.of()));
        return context.refuse(
                line,
                why
                        + context.advise(
                                "; set input.skip-first: " + titleLines
                                        + " to leave out titles, name a column in the feed, or list the columns in input.header",
                                "; start with the line that names the columns"));
    }
}
