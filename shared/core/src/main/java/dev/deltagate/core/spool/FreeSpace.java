package dev.deltagate.core.spool;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The holes in a file. Neighbours merge, so that small blocks make room for a large one. */
final class FreeSpace {
    /** Each hole's length, by its start. */
    private final TreeMap<Long, Long> holes = new TreeMap<>();

    private long end;

    /** Returns the start of the first hole that is large enough, or else the file's end. */
    long take(int length) {
        long start = holes.entrySet().stream()
                .filter(hole -> hole.getValue() >= length)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(end);
        long left = Objects.requireNonNullElse(holes.remove(start), 0L) - length;
        if (left > 0) {
            holes.put(start + length, left);
        }
        end = Math.max(end, start + length);
        return start;
    }

    void giveBack(long start, int length) {
        if (length == 0) {
            return;
        }
        Map.Entry<Long, Long> before = holes.lowerEntry(start);
        long from = before != null && before.getKey() + before.getValue() == start ? before.getKey() : start;
        long to = start + length + Objects.requireNonNullElse(holes.remove(start + length), 0L);
        if (to == end) {
            holes.remove(from);
            end = from;
        } else {
            holes.put(from, to - from);
        }
    }

    /** Where the last block in use ends. */
    long end() {
        return end;
    }
}
