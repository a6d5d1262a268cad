package dev.deltagate.core.base;

import java.util.Locale;

/** Spells an enum's constant as users see it: {@code DRY_RUN} is {@code dry-run}. */
public final class Labels {
    private Labels() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
