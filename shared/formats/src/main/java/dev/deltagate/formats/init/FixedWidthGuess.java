package dev.deltagate.formats.init;

import dev.deltagate.core.feed.Input.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A guess at a fixed-width file's columns: one starts wherever text follows a position that is blank in every line.
 *
 * @param skipFirst 1 if the first line is a header record of another shape
 * @param skipLast likewise for the last
 */
record FixedWidthGuess(List<Column> columns, int skipFirst, int skipLast) {
    static final FixedWidthGuess NONE = new FixedWidthGuess(List.of(), 0, 0);

    private static final int SHORTEST_LINE = 12;
    /** Shorter lines without a gap are more likely a list of identifiers. */
    private static final int SHORTEST_UNBROKEN_LINE = 41;

    static FixedWidthGuess guess(String head) {
        List<String> lines = head.lines().filter(line -> !line.isBlank()).toList();
        if (lines.size() < 2) {
            return NONE;
        }
        // The outer lines may be a header and a trailer, and the head's last line may be cut off.
        List<String> body = lines.size() > 3 ? lines.subList(1, lines.size() - 1) : lines;
        var byLength = body.stream().collect(Collectors.groupingBy(FixedWidthGuess::length, Collectors.counting()));
        int usual = byLength.entrySet().stream()
                .max(Comparator.comparingLong(Map.Entry::getValue))
                .orElseThrow()
                .getKey();
        boolean even = byLength.size() == 1 && usual >= SHORTEST_LINE;
        List<Integer> starts = starts(body);
        boolean padded = body.stream().anyMatch(line -> line.strip().contains("  "));
        if (starts.size() > 1 ? !padded && !even : !even || usual < SHORTEST_UNBROKEN_LINE) {
            return NONE;
        }
        List<String> names = names(lines.get(0), starts);
        if (!even) {
            return new FixedWidthGuess(columns(starts, names), 0, 0);
        }
        boolean header = names.isEmpty() && length(lines.get(0)) != usual;
        String last = lines.get(lines.size() - 1);
        boolean trailer = length(last) != usual && last.matches("(?i)(T|TRL|TRAILER|TOTAL|END|EOF)(\\b|\\d).*");
        return new FixedWidthGuess(columns(starts, names), header ? 1 : 0, trailer ? 1 : 0);
    }

    private static List<Column> columns(List<Integer> starts, List<String> names) {
        var columns = new ArrayList<Column>();
        for (int i = 0; i < starts.size(); i++) {
            Integer width = i + 1 < starts.size() ? Integer.valueOf(starts.get(i + 1) - starts.get(i)) : null;
            columns.add(new Column(names.isEmpty() ? "column" + (i + 1) : names.get(i), starts.get(i) + 1, width));
        }
        return columns;
    }

    private static List<Integer> starts(List<String> texts) {
        List<int[]> lines =
                texts.stream().map(text -> text.codePoints().toArray()).toList();
        var used = new BitSet();
        for (int[] points : lines) {
            for (int i = 0; i < points.length; i++) {
                used.set(i, used.get(i) || points[i] != ' ');
            }
        }
        var starts = new ArrayList<>(List.of(0));
        for (int i = used.nextSetBit(used.nextClearBit(Math.max(used.nextSetBit(0), 0)));
                i >= 0;
                i = used.nextSetBit(used.nextClearBit(i))) {
            if (!isNextWord(lines, i)) {
                starts.add(i);
            }
        }
        return starts;
    }

    /** Whether the position only happens to start a further word in a few long texts. */
    private static boolean isNextWord(List<int[]> lines, int position) {
        List<int[]> starting = lines.stream()
                .filter(line -> position < line.length && line[position] != ' ')
                .toList();
        return starting.size() * 2 <= lines.size()
                && starting.stream().allMatch(line -> line[position - 2] != ' ' && Character.isLetter(line[position]));
    }

    /** The line's words, if there is one in each column and they can all be names. */
    private static List<String> names(String line, List<Integer> starts) {
        List<String> words = List.of(line.strip().split(" +", -1));
        long distinct = words.stream()
                .map(word -> word.toLowerCase(Locale.ROOT))
                .distinct()
                .count();
        if (words.size() != starts.size() || distinct != words.size()) {
            return List.of();
        }
        for (int i = 0; i < words.size(); i++) {
            int end = i + 1 < starts.size() ? Math.min(starts.get(i + 1), line.length()) : line.length();
            String cell = line.substring(Math.min(starts.get(i), end), end).strip();
            if (!cell.equals(words.get(i)) || !cell.matches("\\p{L}[\\p{L}_-]*")) {
                return List.of();
            }
        }
        return words;
    }

    private static int length(String line) {
        return line.codePointCount(0, line.length());
    }
}
