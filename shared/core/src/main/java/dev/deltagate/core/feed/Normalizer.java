package dev.deltagate.core.feed;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.record.Numbers;
import dev.deltagate.core.record.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One step that evens out how a value is written. A value that the step cannot read stays as it is, so it is still
 * compared, and no change hides behind it.
 *
 * @param name as written in the feed file
 */
public record Normalizer(String name, UnaryOperator<Value> step) {
    private static final Pattern CALL = Pattern.compile("round\\((\\d{1,2})\\)|date\\((.+)\\)");
    private static final Pattern LOCAL_NUMBER = Pattern.compile("number\\((.*)\\)");

    /** Throws {@link IllegalArgumentException} with the cause if the name is not a normaliser. */
    public static Normalizer parse(String name) {
        var local = LOCAL_NUMBER.matcher(name);
        if (local.matches()) {
            return new Normalizer(name, number(local.group(1)));
        }
        var call = CALL.matcher(name);
        if (call.matches()) {
            return new Normalizer(
                    name, call.group(1) != null ? round(Integer.parseInt(call.group(1))) : date(call.group(2)));
        }
        return new Normalizer(
                name,
                switch (name) {
                    case "trim" -> onText(Normalizer::trim);
                    case "lowercase" -> onText(text -> text.toLowerCase(Locale.ROOT));
                    case "number" -> onNumber(UnaryOperator.identity());
                    default ->
                        throw new IllegalArgumentException(
                                "\"" + name
                                        + "\" is not a normaliser; use trim, lowercase, number, number(de-DE), round(2) or date(dd/MM/yyyy)");
                });
    }

    /** Spreadsheets pad with no-break spaces too, which {@link String#strip} keeps. */
    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char letter) {
        return Character.isWhitespace(letter) || Character.isSpaceChar(letter);
    }

    private static UnaryOperator<Value> onText(UnaryOperator<String> change) {
        return value -> {
            if (!(value instanceof Value.Text text)) {
                return value;
            }
            String changed = change.apply(text.text());
            return changed.isEmpty() ? Value.Nothing.EMPTY : new Value.Text(changed);
        };
    }

    private static UnaryOperator<Value> round(int places) {
        return onNumber(number -> number.setScale(places, RoundingMode.HALF_UP));
    }

    /** Grouping marks count only where they stand between whole groups, so that 1.5 is never read as 15. */
    private static UnaryOperator<Value> number(String languageTag) {
        Locale locale = Locale.forLanguageTag(languageTag);
        if (locale.getLanguage().isEmpty()
                || !List.of(DecimalFormatSymbols.getAvailableLocales()).contains(locale)) {
            throw new IllegalArgumentException(
                    "number(" + languageTag + ") names no known locale; use one such as de-DE, fr-FR or en-US");
        }
        var symbols = DecimalFormatSymbols.getInstance(locale);
        // Keyboards lack the thin space and the apostrophe that some locales prescribe.
        String grouping = ("" + symbols.getGroupingSeparator() + symbols.getMonetaryGroupingSeparator())
                .replace("\u2019", "\u2019'");
        String mark = "[\\h" + grouping + "]";
        Pattern form = Pattern.compile("([-+\u2212]?)(\\d*+|[1-9]\\d{0,2}(?:" + mark + "\\d{2,3}(?=" + mark + "))*+"
                + mark + "\\d{3})(?:[" + symbols.getDecimalSeparator() + "](\\d*+))?([eE][-+]?\\d++)?");
        UnaryOperator<Value> plain = onNumber(UnaryOperator.identity());
        return value -> {
            if (!(value instanceof Value.Text text)) {
                return plain.apply(value);
            }
            var parts = form.matcher(trim(text.text()));
            BigDecimal number = parts.matches()
                    ? Numbers.parse(parts.group(1).replace('\u2212', '-')
                            + parts.group(2).replaceAll("\\D", "") + "." + requireNonNullElse(parts.group(3), "")
                            + requireNonNullElse(parts.group(4), ""))
                    : null;
            return number == null ? value : new Value.Numeral(Numbers.plain(number));
        };
    }

    private static UnaryOperator<Value> onNumber(UnaryOperator<BigDecimal> change) {
        return value -> {
            BigDecimal number = null;
            if (value instanceof Value.Text text) {
                number = Numbers.parse(trim(text.text()));
            } else if (value instanceof Value.Numeral numeral) {
                number = Numbers.parse(numeral.digits());
            }
            return number == null ? value : new Value.Numeral(Numbers.plain(change.apply(number)));
        };
    }

    private static UnaryOperator<Value> date(String pattern) {
        // Lenient parsing takes 1/2/2024 for dd/MM/yyyy; strict resolving refuses 31 February.
        DateTimeFormatter format = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .parseLenient()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
        checkKeepsEveryPart(pattern, format);
        return onText(text -> {
            String written = trim(text);
            try {
                boolean fits = format.parseUnresolved(written, new ParsePosition(0)) != null;
                return fits ? iso(format.parse(written)) : text;
            } catch (DateTimeException notADate) {
                return text;
            }
        });
    }

    /** A pattern such as dd/mm/yyyy, or hh without a, resolves to less than was written and would hide changes. */
    private static void checkKeepsEveryPart(String pattern, DateTimeFormatter format) {
        try {
            var sample = format.parse(format.format(ZonedDateTime.parse("2001-02-03T16:05:06Z")));
            boolean hasTime = sample.isSupported(ChronoField.MINUTE_OF_HOUR)
                    || sample.isSupported(ChronoField.HOUR_OF_AMPM)
                    || sample.isSupported(ChronoField.SECOND_OF_MINUTE)
                    || sample.isSupported(ChronoField.NANO_OF_SECOND);
            if (sample.query(TemporalQueries.localDate()) != null
                    && (!hasTime || sample.query(TemporalQueries.localTime()) != null)) {
                return;
            }
        } catch (DateTimeException unusable) {
            throw new IllegalArgumentException("date(" + pattern + ") is not a usable pattern", unusable);
        }
        throw new IllegalArgumentException(
                "date(" + pattern + ") does not give a whole date; use letters as in dd/MM/yyyy HH:mm:ss");
    }

    private static String iso(TemporalAccessor parsed) {
        LocalDate day = LocalDate.from(parsed);
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null) {
            return day.toString();
        }
        var zone = parsed.query(TemporalQueries.zone());
        return zone == null
                ? day.atTime(time).toString()
                : ZonedDateTime.from(parsed).toInstant().toString();
    }
}
