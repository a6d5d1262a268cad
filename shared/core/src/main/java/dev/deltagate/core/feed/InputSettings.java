package dev.deltagate.core.feed;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input.Format;
import dev.deltagate.core.record.Columns;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Turns the {@code input} settings into an {@link Input}. */
final class InputSettings {
    static final List<String> NAMES = List.of(
            "format columns units encoding delimiter quote header skip-first skip-last sheet records trailer total"
                    .split(" "));

    private InputSettings() {}

    static Input read(Setting input) {
        input.only(NAMES);
        List<Input.Column> columns = columns(input.get("columns"));
        Format format = columns.isEmpty() ? null : Format.FIXED_WIDTH;
        if (input.get("format").isSet()) {
            format = input.get("format").choice(Format.values());
        }
        if (format == Format.FIXED_WIDTH && columns.isEmpty()) {
            throw input.get("format").error("fixed-width needs input.columns, such as [{name: sku, width: 10}]");
        }
        for (String name : NAMES) {
            if (format != null && input.get(name).isSet() && !formatsFor(name).contains(format)) {
                throw input.get(name).error("does not apply to this input format; remove it");
            }
        }
        return new Input(
                format,
                columns,
                input.get("units").choiceOrFirst(Input.Units.values()),
                input.get("encoding").isSet() ? input.get("encoding").as(InputSettings::charset) : null,
                input.get("delimiter").isSet() ? input.get("delimiter").as(InputSettings::delimiter) : null,
                input.get("quote").isSet() ? input.get("quote").choice(Input.Quote.values()) : null,
                header(input.get("header")),
                input.get("skip-first").whole(0, 0),
                input.get("skip-last").whole(0, 0),
                input.get("sheet").optionalText(),
                input.get("records").optionalText(),
                input.get("trailer").isSet() ? input.get("trailer").as(InputSettings::trailer) : null,
                input.get("total").optionalText());
    }

    private static Set<Format> formatsFor(String setting) {
        return switch (setting) {
            case "columns", "units" -> Set.of(Format.FIXED_WIDTH);
            case "delimiter", "quote" -> Set.of(Format.CSV, Format.XLS);
            case "header" -> Set.of(Format.CSV, Format.XLSX, Format.XLS);
            case "sheet" -> Set.of(Format.XLSX, Format.XLS);
            case "records", "total" -> Set.of(Format.JSON, Format.XML);
            case "skip-first", "skip-last", "trailer" ->
                Set.of(Format.CSV, Format.FIXED_WIDTH, Format.XLSX, Format.XLS, Format.JSONL);
            case "encoding" -> EnumSet.complementOf(EnumSet.of(Format.XLSX, Format.PARQUET));
            default -> Set.of(Format.values());
        };
    }

    private static List<String> header(Setting header) {
        List<String> names = header.names();
        if (names.equals(List.of("true")) || names.equals(List.of("false"))) {
            throw header.error("lists the column names of a file that has no header row; otherwise leave it out");
        }
        return names;
    }

    private static List<Input.Column> columns(Setting list) {
        var columns = new ArrayList<Input.Column>();
        var names = new HashSet<String>();
        int next = 1;
        for (Setting column : list.items()) {
            column.only(List.of("name", "start", "width"));
            if (next < 0) {
                throw column.error("only the last column may go without a width");
            }
            String name = column.get("name").text();
            if (!names.add(Columns.fold(name))) {
                throw column.error("the name " + name + " is repeated; give each column its own");
            }
            int start = column.get("start").whole(1, next);
            if (start < next) {
                throw column.error(name + " starts at " + start + ", but the column before it ends at " + (next - 1));
            }
            Integer width = column.get("width").isSet() ? column.get("width").whole(1) : null;
            next = width == null ? -1 : start + width;
            if (Math.max(start, next) > Limits.RECORD_BYTES) {
                throw column.error(name + " ends past the record limit of " + Limits.RECORD_BYTES + " bytes");
            }
            columns.add(new Input.Column(name, start, width));
        }
        return List.copyOf(columns);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    name + " is not a known encoding; use a name such as utf-8, windows-1252 or utf-16le", e);
        }
    }

    private static String delimiter(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return "\t";
        }
        // A word such as "comma" is a slip, and would make one column of the whole file.
        if (!text.matches("[^\"\r\n]{1,16}") || text.matches("[a-z]{2,}")) {
            throw new IllegalArgumentException(
                    "expected tab, or the delimiter itself: up to 16 characters, without quotes or line ends");
        }
        return text;
    }

    private static String trailer(String expression) {
        try {
            return Pattern.compile(expression).pattern();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("is not a regular expression: " + e.getDescription(), e);
        }
    }
}
