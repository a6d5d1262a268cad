package dev.deltagate.formats.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds fields, alone or up to three together, that are filled in every row and unique. */
final class KeyCandidates {
    private static final int WANTED = 4;
    private static final int COMBINED_COLUMNS = 16;

    /** What each column counts against a key, whatever it is. */
    private static final int LENGTH = 2;

    /** Most candidates fail within a few rows; this bounds the time that the others can take. */
    private static final int PASSES = 60;

    private KeyCandidates() {}

    /** Fields, and their places among the hashes. */
    record Candidate(List<Integer> columns, List<FieldProfile> fields, int oddness) {
        boolean has(FieldProfile.Role role) {
            return fields.stream().anyMatch(field -> field.role() == role);
        }

        /** Whether it has none of the kinds of column that are unique by chance. */
        boolean isSound() {
            return oddness < FieldProfile.Role.NUMBER.oddness + LENGTH;
        }
    }

    /** The likeliest first. None contains another. */
    static List<Candidate> of(ExportProfile profile, Predicate<List<Integer>> unique) {
        List<FieldProfile> fields = profile.fields();
        List<FieldProfile.Role> roles = fields.stream()
                .limit(ValueHashes.COLUMNS)
                .map(FieldProfile::role)
                .toList();
        ValueHashes hashes = profile.hashes();
        List<Integer> usable = IntStream.range(0, hashes.width())
                .filter(i -> fields.get(i).filled() == profile.rows() && roles.get(i) != FieldProfile.Role.MEASURE)
                .boxed()
                .sorted(Comparator.comparingInt(i -> oddness(i, roles.get(i))))
                .toList();
        List<Candidate> candidates = combinations(usable).stream()
                .map(key -> key.stream().sorted().toList())
                .map(key -> new Candidate(
                        key,
                        key.stream().map(fields::get).toList(),
                        key.stream().mapToInt(i -> oddness(i, roles.get(i))).sum()))
                .sorted(Comparator.comparingInt(Candidate::oddness)
                        .thenComparingInt(
                                key -> key.columns.stream().mapToInt(i -> i).sum()))
                .toList();
        var found = new ArrayList<Candidate>();
        long budget = hashes.visited() + PASSES * profile.rows() + 5_000_000;
        for (Candidate key : candidates) {
            // With one unique column in hand, combinations are mostly unique by chance.
            boolean needed = key.columns.size() == 1
                    || (hashes.visited() < budget
                            && (found.isEmpty() || found.get(0).columns.size() > 1));
            if (found.size() < WANTED
                    && needed
                    && found.stream().noneMatch(other -> key.columns.containsAll(other.columns))
                    && unique.test(key.columns)) {
                found.add(key);
            }
        }
        return found;
    }

    /** Numbers that stand first in the file are likely ids. */
    private static int oddness(int column, FieldProfile.Role role) {
        return LENGTH + (column == 0 && role == FieldProfile.Role.NUMBER ? FieldProfile.Role.CODE : role).oddness;
    }

    private static List<List<Integer>> combinations(List<Integer> usable) {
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
