package dev.deltagate.core.target;

import org.jspecify.annotations.Nullable;

/**
 * How to read what a 2xx answer says about each record.
 *
 * @param key null if the results go by position
 */
public record ResultRules(
        Expression list, @Nullable Expression key, Expression failed, Expression retry, Expression reason) {}
