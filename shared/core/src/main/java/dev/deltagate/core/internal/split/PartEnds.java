package dev.deltagate.core.internal.split;

import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.ledger.LastExport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps the last few distinct keys of each part, which an export that is cut off will lack. */
final class PartEnds {
    private final List<String> ends = new ArrayList<>();
    private final int[] hashes = new int[LastExport.END_KEYS];
    private int part;
    private long count;

    /** Takes the rows in order. */
    void add(Position position, int keyHash) {
        if (position.part() != part) {
            endPart();
            part = position.part();
        }
        for (int i = 0; i < hashes.length && i < count; i++) {
            if (hashes[i] == keyHash) {
                return;
            }
        }
        hashes[(int) (count++ % hashes.length)] = keyHash;
    }

    List<String> finish() {
        endPart();
        return ends;
    }

    private void endPart() {
        if (count > 0) {
            ends.add(
                    Arrays.stream(hashes).limit(count).mapToObj(LastExport::end).collect(Collectors.joining()));
        }
        count = 0;
    }
}
