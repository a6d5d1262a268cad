package dev.deltagate.formats.init;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the records of one file come again in the next, under one key. It looks at an even share of the keys. */
final class DayComparison {
    private static final int COMPARED_ROWS = 20_000;

    private final KeyCandidates.Candidate key;
    private final List<FieldProfile> fields;

    /** For each column, in how many of the records that both files have it is the same. */
    private final long[] same;

    /** The columns that hold more than one value within a file. */
    private final BitSet varied = new BitSet();

    private long earlier;
    private long later;
    private long shared;

    private DayComparison(ExportProfile profile, KeyCandidates.Candidate key) {
        this.key = key;
        fields = profile.fields();
        same = new long[profile.hashes().width()];
        int[] columns = key.columns().stream().mapToInt(Integer::intValue).toArray();
        long shares = profile.rows() / COMPARED_ROWS + 1;
        var before = new HashMap<Long, long[]>();
        profile.hashes().allRows(0, row -> {
            long hash = ValueHashes.combined(row, columns);
            if ((hash >>> 32) % shares == 0) {
                before.put(hash, row.clone());
            }
            return true;
        });
        earlier = before.size();
        before.values().stream().findAny().ifPresent(first -> before.values().forEach(row -> noteVariety(first, row)));
        profile.hashes().allRows(1, row -> {
            long hash = ValueHashes.combined(row, columns);
            if ((hash >>> 32) % shares == 0) {
                compare(before.get(hash), row);
            }
            return true;
        });
    }

    /**
     * The keys under which the first two files are days of one export, with most records staying the same under the
     * first. There are none if the files are the parts of one run.
     */
    static List<DayComparison> of(ExportProfile profile) {
        ValueHashes hashes = profile.hashes();
        if (hashes.files() < 2) {
            return List.of();
        }
        List<KeyCandidates.Candidate> keys = KeyCandidates.of(
                profile, key -> IntStream.range(0, hashes.files()).allMatch(file -> hashes.isUnique(key, file, file)));
        return keys.stream()
                .map(key -> new DayComparison(profile, key))
                .filter(DayComparison::showsTwoDays)
                .sorted(Comparator.<DayComparison, Boolean>comparing(days -> !days.key.isSound())
                        .thenComparingLong(days -> -Arrays.stream(days.same).sum()))
                .toList();
    }

    KeyCandidates.Candidate key() {
        return key;
    }

    /** The fields that differ in every record that both files have. */
    List<FieldProfile> alwaysChanged() {
        return IntStream.range(0, same.length)
                .filter(i -> shared > 1 && same[i] == 0)
                .mapToObj(fields::get)
                .toList();
    }

    private void noteVariety(long[] first, long[] row) {
        for (int i = 0; i < row.length; i++) {
            varied.set(i, varied.get(i) || first[i] != row[i]);
        }
    }

    private void compare(long @Nullable [] before, long[] row) {
        later++;
        if (before != null) {
            shared++;
            for (int i = 0; i < row.length; i++) {
                same[i] += before[i] == row[i] ? 1 : 0;
            }
        }
    }

    /**
     * Parts share keys too. Each may count its rows from 1, and then the other columns differ. Or each may hold the same
     * articles for another warehouse, and then a column that is not about the export tells the files apart.
     */
    private boolean showsTwoDays() {
        int[] others = IntStream.range(0, same.length)
                .filter(i -> varied.get(i) && !key.columns().contains(i))
                .toArray();
        boolean mostlySame = Arrays.stream(others).mapToLong(i -> same[i]).sum() * 2 > others.length * shared;
        boolean labelled = IntStream.range(0, same.length)
                .anyMatch(i -> same[i] == 0 && !varied.get(i) && !fields.get(i).mayLabelExport());
        return shared * 2 > Math.min(earlier, later) && !labelled && (key.isSound() || mostlySame);
    }
}
