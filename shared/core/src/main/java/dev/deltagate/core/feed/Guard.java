package dev.deltagate.core.feed;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What holds a view's run.
 *
 * @param deleted null for the default, which is {@link #A_TENTH} or most of the records
 * @param cutOff whether an export that seems cut off is held
 * @param conflicts whether many rows that differ under one key are held, as they are until {@code keep} is stated
 */
public record Guard(@Nullable Threshold deleted, Threshold changed, boolean cutOff, boolean conflicts) {
    /** What no ordinary day deletes, changes by one column, or has in conflict. */
    public static final Threshold A_TENTH = new Threshold(BigDecimal.TEN, 10);

    public static final Threshold MOST = new Threshold(BigDecimal.valueOf(50), 2);
    static final Threshold UNLIMITED = new Threshold(BigDecimal.ZERO, Long.MAX_VALUE);

    /** Exceeding any of these holds the run. */
    public List<Threshold> deleteLimits() {
        return deleted == null ? List.of(A_TENTH, MOST) : List.of(deleted);
    }

    /** Exceeded only by a number above both the share and the count. */
    public record Threshold(BigDecimal percent, long count) {
        public boolean exceededBy(long records, long stored) {
            return records > count
                    && BigDecimal.valueOf(records * 100).compareTo(percent.multiply(BigDecimal.valueOf(stored))) > 0;
        }

        @Override
        public String toString() {
            if (percent.signum() == 0) {
                return Long.toString(count);
            }
            return percent.toPlainString() + "%" + (count > 0 ? " and " + count + " records" : "");
        }
    }
}
