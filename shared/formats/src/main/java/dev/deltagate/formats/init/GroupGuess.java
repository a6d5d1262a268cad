package dev.deltagate.formats.init;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * A column that repeats over the lines of one record, as an order's number does.
 *
 * @param lineFields the columns that differ among the rows of one record
 */
record GroupGuess(FieldProfile key, List<FieldProfile> lineFields) {
    private static final int RECORDS_COMPARED = 20_000;
    /** A column that repeats more often than this, on average, is a category. */
    private static final int MOST_LINES = 50;

    private static final int COLUMNS_TRIED = 4;

    /** The leftmost such column of the first file. */
    static Optional<GroupGuess> of(ExportProfile profile) {
        List<FieldProfile> fields = profile.fields();
        return IntStream.range(0, profile.hashes().width())
                .filter(column -> fields.get(column).filled() == profile.rows()
                        && fields.get(column).role().compareTo(FieldProfile.Role.NUMBER) <= 0
                        && !fields.get(column).numbersLines())
                .limit(COLUMNS_TRIED)
                .mapToObj(column -> by(column, profile))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Whether the lines are numbered, which leaves little doubt that they belong to one record. */
    boolean numbered() {
        return lineFields.stream().anyMatch(FieldProfile::numbersLines);
    }

    private static Optional<GroupGuess> by(int key, ExportProfile profile) {
        var records = new LinkedHashMap<Long, long[]>();
        var differing = new BitSet();
        var rows = new AtomicLong();
        profile.hashes().allRows(0, row -> {
            long[] filled = records.computeIfAbsent(row[key], first -> row.clone());
            for (int column = 0; column < row.length; column++) {
                // A blank cell has the hash 0, and agrees with any.
                filled[column] = filled[column] == 0 ? row[column] : filled[column];
                if (row[column] != 0 && row[column] != filled[column]) {
                    differing.set(column);
                }
            }
            rows.incrementAndGet();
            return records.size() < RECORDS_COMPARED;
        });
        int width = profile.hashes().width();
        boolean describesRecords = IntStream.range(0, width)
                .filter(column -> column != key && !differing.get(column))
                .anyMatch(column -> records.values().stream()
                                .mapToLong(row -> row[column])
                                .distinct()
                                .count()
                        > 1);
        // Columns that were not hashed may differ too.
        differing.set(width, profile.fields().size());
        var guess = new GroupGuess(
                profile.fields().get(key),
                differing.stream().mapToObj(profile.fields()::get).toList());
        boolean repeats = rows.get() > records.size() && rows.get() <= (long) MOST_LINES * records.size();
        boolean flat = guess.lineFields.stream().noneMatch(field -> field.name().contains("."));
        return repeats && flat && !guess.lineFields.isEmpty() && (describesRecords || guess.numbered())
                ? Optional.of(guess)
                : Optional.empty();
    }
}
