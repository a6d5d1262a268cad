package dev.deltagate.functions.common;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.lambda.powertools.metrics.model.MetricUnit;

/** Every metric that the functions emit. The template's alarms and dashboard use these names. */
public enum Metric {
    NEW,
    CHANGED,
    UNCHANGED,
    DUPLICATE,
    /** Includes changes that a queue refused. */
    REJECTED,
    DELETED,
    DURATION,
    /** In US dollars. */
    COST,
    HELD,
    FAILED,
    WITHHELD_DELETES,
    WAITING_FILES,
    DELIVERED,
    /** Messages that the delivery target refused for good. */
    REFUSED;

    MetricUnit unit() {
        return this == DURATION ? MetricUnit.MILLISECONDS : this == COST ? MetricUnit.NONE : MetricUnit.COUNT;
    }

    /** The name in CloudWatch, such as WaitingFiles. */
    @Override
    public String toString() {
        return Stream.of(name().split("_"))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }
}
