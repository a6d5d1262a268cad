package dev.deltagate.formats.nested;

import java.util.regex.Pattern;

/** Knows the lists that exports carry beside their records. This only ranks suggestions, and never picks a list. */
public final class SideLists {
    private static final Pattern NAME = Pattern.compile(
            "(?i)(.*\\.)?(bal|balances?|categor(y|ies)|currenc(y|ies)|_?links?|facets?|filters?|errors?|warnings?|meta(data)?|columns?|included)(\\..*)?");

    private SideLists() {}

    /** Whether a dotted path leads through such a list. */
    public static boolean contains(String path) {
        return NAME.matcher(path).matches();
    }
}
