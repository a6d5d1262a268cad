package dev.deltagate.formats.sheet;

import dev.deltagate.core.record.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a workbook's number becomes text. A format may pad with zeros, as it does in a saved CSV, but never hides digits:
 * that would hide changes. Dates are ISO 8601, whatever the locale.
 */
public record CellFormat(Kind kind, int integerDigits, int decimals) {
    public static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, 1, 0);

    /** A double holds 15 digits; what Excel writes after them is noise. */
    private static final MathContext SHOWN = new MathContext(15);

    private static final double LAST_DAY = 2_958_465;
    private static final long DAY_MILLIS = 86_400_000;
    private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general");
    private static final Pattern DIGITS = Pattern.compile("[^0#?%]*[#,]*(0+)(?:\\.(0+)#*)?[^0#?%e]*");

    public enum Kind {
        NUMBER,
        DATE,
        DATE_TIME,
        TIME
    }

    /** The formats that a workbook names only by number. */
    public static CellFormat builtIn(int id) {
        return switch (id) {
            case 2, 4, 7, 8, 39, 40, 43, 44 -> of("0.00");
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 -> of("y");
            case 18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47 -> of("h");
            case 22 -> of("y h");
            default -> GENERAL;
        };
    }

    public static CellFormat of(String code) {
        String plain =
                DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
        // Beside digits, letters are a unit, such as USD.
        String letters = plain.replaceAll("s[.,]0+", "").matches("(?s).*[#0].*") ? "" : plain;
        boolean time = letters.contains("h") || letters.contains("s");
        if (letters.contains("y") || letters.contains("d") || (letters.contains("m") && !time)) {
            return new CellFormat(time ? Kind.DATE_TIME : Kind.DATE, 1, 0);
        }
        if (time) {
            return new CellFormat(Kind.TIME, 1, 0);
        }
        Matcher digits = DIGITS.matcher(plain);
        return digits.matches()
                ? new CellFormat(Kind.NUMBER, digits.end(1) - digits.start(1), digits.end(2) - digits.start(2))
                : GENERAL;
    }

    /** Throws IllegalArgumentException if what is stored is not a number. */
    public String show(String stored, boolean from1904) {
        BigDecimal number = Numbers.parse(stored.strip());
        if (number == null) {
            throw new IllegalArgumentException();
        }
        if (kind != Kind.NUMBER && number.signum() >= 0 && number.doubleValue() <= LAST_DAY) {
            return moment(Math.round(number.doubleValue() * DAY_MILLIS), from1904);
        }
        // A long identifier keeps every digit that was stored.
        boolean large = number.precision() - number.scale() > SHOWN.getPrecision();
        BigDecimal exact = (large ? number : number.round(SHOWN)).stripTrailingZeros();
        exact = exact.setScale(Math.max(exact.scale(), decimals));
        String text = exact.abs().toPlainString();
        int point = text.indexOf('.');
        String zeros = "0".repeat(Math.max(0, integerDigits - (point < 0 ? text.length() : point)));
        return (exact.signum() < 0 ? "-" : "") + zeros + text;
    }

    private String moment(long millis, boolean from1904) {
        if (kind == Kind.TIME) {
            var time = Duration.ofMillis(millis);
            String whole = String.format(
                    Locale.ROOT, "%02d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
            return time.toMillisPart() == 0 ? whole : String.format(Locale.ROOT, "%s.%03d", whole, time.toMillisPart());
        }
        // The 1900 system counts a 29 February that never was.
        LocalDate origin =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, millis < 61 * DAY_MILLIS ? 31 : 30);
        LocalDateTime moment = origin.atStartOfDay().plus(Duration.ofMillis(millis));
        boolean dayOnly = kind == Kind.DATE && millis % DAY_MILLIS == 0;
        return moment.format(dayOnly ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
}
