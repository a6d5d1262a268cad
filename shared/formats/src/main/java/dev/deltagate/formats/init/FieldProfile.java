package dev.deltagate.formats.init;

import java.util.Locale;
import java.util.regex.Pattern;

/** What one column's name and values say about it. */
final class FieldProfile {
    /** Values are matched against patterns only this often; after that only hashing is left to do. */
    private static final int INSPECTED = 1_000;

    private static final Pattern IDENTIFIER =
            words("id|key|sku|code|no|nr|num|number|uuid|guid|ref|ean|upc|gtin|isbn|" + "email|symbol|ticker|pk");
    private static final Pattern ATTRIBUTE =
            words("name|title|description|desc|notes?|comments?|text|qty|quantity|price|"
                    + "cost|amount|total|stock|weight|count|balance|status|address|updated|modified");
    private static final Pattern OF_EXPORT = words("export(ed)?|extract(ed|ion)?|generated|snapshot|dump(ed)?|as ?of");
    private static final Pattern OF_TIME = words("at|on|time|timestamp|ts|date|epoch");

    private static final String DAY = "(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.](\\d\\d?|[A-Za-z]{3})[-/.]\\d{2,4})";
    private static final Pattern DATE = Pattern.compile(DAY + "([T ].*)?");
    private static final Pattern DATE_AND_TIME = Pattern.compile(DAY + "[T ]\\d\\d?:\\d\\d.*");
    /** Seconds or milliseconds since 1970, or a date without separators. */
    private static final Pattern COMPACT_DATE = Pattern.compile("[12]\\d{9}(\\d{3})?|20\\d{6}(T?\\d{6}Z?)?");

    private static final Pattern FRACTION = Pattern.compile("[-+]?\\d*[.,]\\d+");

    private final String name;
    private final String words;
    private long filled;
    private boolean dates = true;
    private boolean times;
    private boolean fractions;
    private boolean prose;
    private String day = "";
    private boolean oneDay = true;

    FieldProfile(String name) {
        this.name = name;
        words = name.replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", " ").toLowerCase(Locale.ROOT);
    }

    private static Pattern words(String choices) {
        return Pattern.compile("\\b(" + choices + ")\\b");
    }

    String name() {
        return name;
    }

    long filled() {
        return filled;
    }

    boolean isNamedLikeAValue() {
        return name.matches("[-+]?\\d[-\\d.,:/ ]*");
    }

    /** Takes a value that is not blank. */
    void add(String value) {
        if (++filled <= INSPECTED) {
            inspect(value);
        }
        oneDay = oneDay && dates && value.startsWith(day);
    }

    private void inspect(String value) {
        boolean compact = dates && COMPACT_DATE.matcher(value).matches() && (has(OF_TIME) || has(OF_EXPORT));
        dates = compact || (dates && DATE.matcher(value).matches());
        times |= compact ? value.length() > 8 : DATE_AND_TIME.matcher(value).matches();
        fractions |= FRACTION.matcher(value).matches();
        prose |= value.strip().contains(" ");
        if (filled == 1 && dates) {
            // The first five digits of a count since 1970 change about once a day.
            day = compact ? value.substring(0, value.length() % 3 == 1 ? 5 : 8) : value.split("[T ]", 2)[0];
        }
    }

    /** Whether it may change with each export although the record does not. */
    boolean mayStampExport() {
        return filled > 0 && dates && (times || oneDay || has(OF_EXPORT));
    }

    /** Ignoring a column hides its changes, so both its name and its values must say that it dates the export. */
    boolean stampsExport(long rows) {
        return rows > 1 && filled == rows && dates && oneDay && has(OF_EXPORT);
    }

    /** Measures and moments are unique only by chance, and change. */
    boolean mayIdentify() {
        return has(IDENTIFIER) || !(fractions || (dates && (times || has(OF_EXPORT))));
    }

    /** How unlikely it is as part of a key; 0 for one named like an identifier. */
    int oddness() {
        if (has(IDENTIFIER)) {
            return 0;
        }
        return has(ATTRIBUTE) || prose ? 4 : 1;
    }

    private boolean has(Pattern pattern) {
        return pattern.matcher(words).find();
    }
}
