package dev.deltagate.formats.sheet;

import dev.deltagate.core.base.DeltagateException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file of sheets, which can be gone through more than once. */
@FunctionalInterface
public interface Book {
    /** Offers each sheet, in the same order every time, and writes those that are wanted to their grids. */
    void read(Sheets sheets) throws IOException;

    /** Says which sheets are wanted. */
    @FunctionalInterface
    interface Sheets {
        /** Returns null to pass the sheet over. */
        @Nullable
        Grid open(String name, boolean visible);
    }

    /** Takes one sheet's content. */
    interface Grid {
        /** Takes the next row. Returns false if no more are wanted. */
        boolean add(SheetRow row);

        /** Says that a cell reaches down to a later row. Rows are 1-based, and columns 0-based. */
        default void merge(long firstRow, long lastRow, int column) {}

        /** Says that the sheet cannot be read whole, which matters only if it is the one with the records. */
        default void fault(DeltagateException error) {}

        /** Called after the last row that is wanted. */
        default void end() {}
    }
}
