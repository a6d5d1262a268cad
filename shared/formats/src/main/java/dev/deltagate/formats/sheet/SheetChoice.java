package dev.deltagate.formats.sheet;

import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.table.HeaderSearch;
import dev.deltagate.formats.table.TopRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the sheet that the feed names, the one with data or, of several, the one whose header has most of its fields. */
final class SheetChoice {
    private static final int SHEETS = 200_000;
    private static final int LISTED_NAMES = 30;

    private final ReadContext context;
    private final List<String> names = new ArrayList<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private int firstVisible = -1;

    private record Candidate(int index, int matches, long cells) {}

    private SheetChoice(ReadContext context) {
        this.context = context;
    }

    /** Returns the sheet's 0-based place in the book. */
    static int of(ReadContext context, Book book) throws IOException {
        var choice = new SheetChoice(context);
        book.read(choice::open);
        if (choice.names.isEmpty()) {
            throw context.refuse("it holds no sheet or table; if it is an error page, fetch the export again");
        }
        String given = context.input().sheet();
        return given == null ? choice.likeliest() : choice.named(given);
    }

    private Book.@Nullable Grid open(String name, boolean visible) {
        int index = names.size();
        if (index >= SHEETS) {
            throw context.limit(1, "it has more than the limit of " + SHEETS + " sheets or tables");
        }
        names.add(name);
        if (!visible || context.input().sheet() != null) {
            return null;
        }
        firstVisible = firstVisible < 0 ? index : firstVisible;
        var top = new SheetTop(context);
        return new Book.Grid() {
            @Override
            public boolean add(SheetRow row) {
                return top.add(row);
            }

            @Override
            public void end() {
                List<TopRow> sample = top.sample();
                if (!sample.isEmpty()) {
                    candidates.add(new Candidate(
                            index,
                            HeaderSearch.find(context, sample).matches(),
                            sample.stream().mapToLong(TopRow::width).sum()));
                }
            }
        };
    }

    private int named(String given) {
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).strip().equalsIgnoreCase(given.strip())) {
                return i;
            }
        }
        int number = given.matches("\\d{1,6}") ? Integer.parseInt(given) : 0;
        if (number < 1 || number > names.size()) {
            throw context.refuse("input.sheet is \"" + given + "\", but the sheets are "
                    + names.stream().limit(LISTED_NAMES).toList());
        }
        return number - 1;
    }

    private int likeliest() {
        int most = candidates.stream().mapToInt(Candidate::matches).max().orElse(0);
        List<Candidate> best =
                candidates.stream().filter(sheet -> sheet.matches == most).toList();
        if (best.size() > 1) {
            Candidate largest = Collections.max(best, Comparator.comparingLong(Candidate::cells));
            context.suggest(context.input().at(names.get(largest.index), null));
            context.detected().sheets = best.stream()
                    .limit(LISTED_NAMES)
                    .map(sheet -> names.get(sheet.index))
                    .toList();
            throw context.refuse(
                    "several sheets could hold the records; set input.sheet to one of " + context.detected().sheets);
        }
        return best.isEmpty() ? Math.max(firstVisible, 0) : best.get(0).index;
    }
}
