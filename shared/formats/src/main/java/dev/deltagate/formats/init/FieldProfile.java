package dev.deltagate.formats.init;

import dev.deltagate.formats.table.CellKind;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one column's name and values say about it. */
final class FieldProfile {
    /** Values are matched against patterns only this often; after that only hashing and counting are left to do. */
    private static final int INSPECTED = 1_000;

    private static final Pattern IDENTIFIER = words(
            "id|key|sku|no|nr|num|uuid|guid|ref|ean|upc|gtin|isbn|isin|asin|iban|vin|email|symbol|ticker|pk|matnr|"
                    + "identifier|\\w*(code|number|nummer|reference|referenz)|codigo|codice|numero|(art|artikel|kunden|beleg)nr|(product|item|order|customer|user|fit)id");
    private static final Pattern NAME = words("\\w*name|title|titel|naam|nom|nombre|nome|bezeichnung");
    private static final Pattern MEASURE = words(
            "qty|quantity|price|cost|amount|amt|total|stock|weight|count|balance|value|sum|rate|score|available|on hand|"
                    + "unrestricted|menge|anzahl|\\w*(bestand|preis|betrag)|saldo|brutto|netto|aantal|prijs|bedrag|prix|montant|precio|cantidad|importe");
    private static final Pattern HOW_MANY = Pattern.compile("\\b(number|no|num) of\\b|^num (?!id)");
    private static final Pattern ATTRIBUTE =
            words("description|desc|notes?|comments?|text|status|address|updated|modified|image|photo|phone");
    private static final Pattern ROW_NUMBER =
            Pattern.compile("(row|seq|lfd) ?(id|no|nr|num|number)?|object ?id|fid|index|rank");
    private static final Pattern LINE_NUMBER =
            Pattern.compile("(\\w+ )?(line|pos|position|posnr|zeile|regel|ligne|linea|riga)( ?(no|nr|num|number))?");
    private static final Pattern OF_EXPORT = words("export(ed)?|extract(ed|ion)?|generated|snapshot|dump(ed)?|as ?of");
    private static final Pattern OF_RUN = words("run|batch|job|load|sync|file|session|token|version");
    private static final Pattern OF_TIME = words("at|on|time|timestamp|ts|date|datum|day|epoch");

    private static final String DAY = "(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.](\\d\\d?|[A-Za-z]{3})[-/.]\\d{2,4})";
    private static final Pattern DATE = Pattern.compile(DAY + "([T ].*)?");
    private static final Pattern DATE_AND_TIME = Pattern.compile(DAY + "[T ]\\d\\d?:\\d\\d.*");

    /** Seconds or milliseconds since 1970, or a date without separators. */
    private static final Pattern COMPACT_DATE = Pattern.compile("[12]\\d{9}(\\d{3})?|20\\d{6}(T?\\d{6}Z?)?");

    private static final Pattern LINK = Pattern.compile("(?i)(https?:)?//.*|.*\\.(jpe?g|png|gif|webp)");

    private final String name;
    private final String words;
    private final DecimalMarks marks = new DecimalMarks();
    private long filled;
    private boolean dates = true;
    private boolean times;
    private boolean amounts;
    private boolean links;
    private boolean prose;
    private boolean wholeNumbers = true;
    private int shortest = Integer.MAX_VALUE;
    private int longest;
    private String day = "";
    private boolean oneDay = true;
    private boolean counts = true;

    /** What a counter would hold next; -1 at the start of a file. */
    private long next = -1;

    /** What a column is, the likeliest part of a key first. */
    enum Role {
        IDENTIFIER(0),
        CODE(2),
        NAME(4),
        /** Whole numbers of several lengths, which may be ids or quantities. */
        NUMBER(12),
        DATE(12),
        /** Descriptions and links, which get edited. */
        ATTRIBUTE(16),
        COUNTER(60),
        /** Measures and moments are unique only by chance, and change. They are never proposed. */
        MEASURE(Integer.MAX_VALUE);

        /** How much it counts against a key. */
        final int oddness;

        Role(int oddness) {
            this.oddness = oddness;
        }
    }

    FieldProfile(String name) {
        this.name = name;
        words = name.replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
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
        return CellKind.of(name).isFigure();
    }

    void startFile() {
        next = -1;
    }

    /** Takes a value that is not blank. */
    void add(String value) {
        if (++filled <= INSPECTED) {
            inspect(value.strip());
        }
        oneDay = oneDay && dates && value.startsWith(day);
        if (counts) {
            String digits = value.strip().replaceFirst("^0+(?=\\d)|\\.$", "");
            next = next < 0 && !digits.equals("0") ? 1 : Math.max(next, 0);
            counts = digits.equals(Long.toString(next++));
        }
    }

    private void inspect(String value) {
        boolean compact = dates && COMPACT_DATE.matcher(value).matches() && (has(OF_TIME) || has(OF_EXPORT));
        dates = compact || (dates && DATE.matcher(value).matches());
        times |= compact ? value.length() > 8 : DATE_AND_TIME.matcher(value).matches();
        boolean digits = value.chars().allMatch(Character::isDigit);
        wholeNumbers &= digits;
        amounts |= !digits && CellKind.of(value) == CellKind.NUMBER && !value.matches("\\+?[\\d ]+");
        links |= LINK.matcher(value).matches();
        prose |= value.contains(" ");
        shortest = Math.min(shortest, value.length());
        longest = Math.max(longest, value.length());
        marks.add(value);
        if (filled == 1 && dates) {
            // The first five digits of a count since 1970 change about once a day.
            day = compact ? value.substring(0, value.length() % 3 == 1 ? 5 : 8) : value.split("[T ]", 2)[0];
        }
    }

    Role role() {
        if (countsRows()) {
            return has(MEASURE) && !has(IDENTIFIER) ? Role.MEASURE : Role.COUNTER;
        }
        if (links) {
            return Role.ATTRIBUTE;
        }
        if (has(IDENTIFIER) && !has(HOW_MANY) && !has(ATTRIBUTE) && !dates) {
            // A member's name is a key only if nothing in the record is.
            return name.startsWith("#") ? Role.CODE : Role.IDENTIFIER;
        }
        if (dates) {
            return times || has(OF_EXPORT) ? Role.MEASURE : Role.DATE;
        }
        return roleOfOtherValues();
    }

    private boolean countsRows() {
        return (counts && filled > 1)
                || (wholeNumbers && ROW_NUMBER.matcher(words).matches());
    }

    private Role roleOfOtherValues() {
        if (amounts || (wholeNumbers && (has(MEASURE) || has(HOW_MANY)))) {
            return Role.MEASURE;
        }
        if (has(ATTRIBUTE) || has(MEASURE)) {
            return Role.ATTRIBUTE;
        }
        if (wholeNumbers) {
            return shortest == longest && shortest > 2 ? Role.CODE : Role.NUMBER;
        }
        return has(NAME) || prose ? Role.NAME : Role.CODE;
    }

    /** Whether it numbers the lines of an order or an invoice. */
    boolean numbersLines() {
        return wholeNumbers && LINE_NUMBER.matcher(words).matches();
    }

    /** Whether its changes are likely the very ones that a target waits for. */
    boolean isAmount() {
        return !dates && role() == Role.MEASURE;
    }

    /** Whether a value that all of a file's rows share would say which export it is. */
    boolean mayLabelExport() {
        return dates || has(OF_EXPORT) || has(OF_TIME) || has(OF_RUN) || role() == Role.MEASURE;
    }

    /** The locale whose marks its numbers have, if those include a decimal comma. */
    @Nullable
    String numberLocale() {
        return role() == Role.IDENTIFIER ? null : marks.locale();
    }

    /** Whether it may change with each export although the record does not. */
    boolean mayStampExport() {
        return filled > 0 && dates && (times || oneDay || has(OF_EXPORT));
    }

    /** Ignoring a column hides its changes, so both its name and its values must say that it dates the export. */
    boolean stampsExport(long rows) {
        return rows > 1 && filled == rows && dates && oneDay && has(OF_EXPORT);
    }

    private boolean has(Pattern pattern) {
        return pattern.matcher(words).find();
    }
}
