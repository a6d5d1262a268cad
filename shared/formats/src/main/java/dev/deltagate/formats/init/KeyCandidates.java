package dev.deltagate.formats.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds fields, alone or up to three together, that are filled in every row and unique over all rows. */
final class KeyCandidates {
    private static final int WANTED = 4;
    private static final int COMBINED_COLUMNS = 16;
    /** Most candidates fail within a few rows; this bounds the time that the others can take. */
    private static final int PASSES = 60;

    private KeyCandidates() {}

    /** The likeliest first. None contains another. */
    static List<List<FieldProfile>> of(ExportProfile profile) {
        List<FieldProfile> fields = profile.fields();
        ValueHashes hashes = profile.hashes();
        List<Integer> usable = IntStream.range(0, hashes.width())
                .filter(i -> fields.get(i).filled() == profile.rows()
                        && fields.get(i).mayIdentify())
                .boxed()
                .sorted(Comparator.comparingInt(i -> fields.get(i).oddness()))
                .toList();
        List<List<Integer>> candidates = candidates(usable);
        candidates.sort(Comparator.<List<Integer>>comparingInt(key -> oddness(key, fields))
                .thenComparingInt(key -> key.stream().mapToInt(i -> i).sum()));
        var found = new ArrayList<List<Integer>>();
        for (List<Integer> key : candidates) {
            if (found.size() == WANTED || hashes.visited() > PASSES * profile.rows() + 5_000_000) {
                break;
            }
            // With one unique column in hand, combinations are mostly unique by chance.
            boolean needed = key.size() == 1 || found.isEmpty() || found.get(0).size() > 1;
            if (needed && found.stream().noneMatch(key::containsAll) && hashes.isUnique(key)) {
                found.add(key);
            }
        }
        return found.stream()
                .map(key -> key.stream().sorted().map(fields::get).toList())
                .toList();
    }

    /** Each further column counts against a key; standing first in the file counts for it. */
    private static int oddness(List<Integer> key, List<FieldProfile> fields) {
        return key.stream()
                .mapToInt(i -> 1
                        + (i == 0 ? fields.get(i).oddness() / 2 : fields.get(i).oddness()))
                .sum();
    }

    private static List<List<Integer>> candidates(List<Integer> usable) {
        var candidates = new ArrayList<List<Integer>>();
        usable.forEach(column -> candidates.add(List.of(column)));
        int count = Math.min(usable.size(), COMBINED_COLUMNS);
        for (int a = 0; a < count; a++) {
            for (int b = a + 1; b < count; b++) {
                candidates.add(List.of(usable.get(a), usable.get(b)));
                for (int c = b + 1; c < count; c++) {
                    candidates.add(List.of(usable.get(a), usable.get(b), usable.get(c)));
                }
            }
        }
        return candidates;
    }
}
