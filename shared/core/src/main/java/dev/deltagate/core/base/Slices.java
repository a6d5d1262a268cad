package dev.deltagate.core.base;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list to the size of a batch request. */
public final class Slices {
    private Slices() {}

    /** Views of the items in order, all but the last of the given size. */
    public static <T> List<List<T>> of(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(from + size, items.size())))
                .toList();
    }
}
