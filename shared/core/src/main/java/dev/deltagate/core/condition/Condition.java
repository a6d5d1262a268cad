package dev.deltagate.core.condition;

import dev.deltagate.core.record.Row;
import java.util.Set;

/** A test of a record. Thread-safe. */
public interface Condition {
    /** The top-level fields that the test reads without asking whether they are there. */
    Set<String> fields();

    Outcome test(Row row);

    /**
     * How a row fared.
     *
     * @param evaluated false if the test could not tell
     * @param reason why it did not pass, without its values
     */
    record Outcome(boolean passed, boolean evaluated, String reason) {
        public static final Outcome PASSED = new Outcome(true, true, "");
    }
}
