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
        for (var hole : holes.entrySet()) {
            long start = hole.getKey();
            long left = hole.getValue() - length;
            if (left >= 0) {
                holes.remove(start);
                if (left > 0) {
                    holes.put(start + length, left);
                }
                return start;
            }
        }
        end += length;
        return end - length;
    }

    void giveBack(long start, int length) {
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
