package dev.deltagate.core.feed;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed's {@code input} settings. Null, or an empty list, means not set.
 *
 * @param quote if it is not set, quotes are doubled, and a file that suggests otherwise is refused
 * @param header column names for a file that has no header row
 * @param sheet a sheet's name, or else its 1-based number
 * @param records the dotted path to the records in JSON or XML
 * @param trailer a regular expression for the last line; its first group, if any, is the number of records
 * @param total the dotted path, in JSON or XML, to the number of records in the whole run
 */
public record Input(
        @Nullable Format format,
        List<Column> columns,
        Units units,
        @Nullable Charset encoding,
        @Nullable String delimiter,
        @Nullable Quote quote,
        List<String> header,
        int skipFirst,
        int skipLast,
        @Nullable String sheet,
        @Nullable String records,
        @Nullable String trailer,
        @Nullable String total) {

    public static final Input DEFAULT =
            new Input(null, List.of(), Units.CHARACTERS, null, null, null, List.of(), 0, 0, null, null, null, null);

    /** How many lines at the end are no records. A trailer is one of those that {@code skip-last} counts. */
    public int lastLines() {
        return Math.max(skipLast, trailer == null ? 0 : 1);
    }

    /** The same settings with another format and encoding. */
    public Input as(@Nullable Format format, @Nullable Charset encoding) {
        return new Input(
                format, columns, units, encoding, delimiter, quote, header, skipFirst, skipLast, sheet, records,
                trailer, total);
    }

    /** The same settings with the records on another sheet or path. */
    public Input at(@Nullable String sheet, @Nullable String records) {
        return new Input(
                format, columns, units, encoding, delimiter, quote, header, skipFirst, skipLast, sheet, records,
                trailer, total);
    }

    /** The same settings with other lines above the records. */
    public Input starting(int skipFirst, List<String> header) {
        return new Input(
                format, columns, units, encoding, delimiter, quote, header, skipFirst, skipLast, sheet, records,
                trailer, total);
    }

    /** The same settings with other lines below the records. */
    public Input ending(int skipLast, @Nullable String trailer) {
        return new Input(
                format, columns, units, encoding, delimiter, quote, header, skipFirst, skipLast, sheet, records,
                trailer, total);
    }

    public Input with(Quote quote) {
        return new Input(
                format, columns, units, encoding, delimiter, quote, header, skipFirst, skipLast, sheet, records,
                trailer, total);
    }

    /** The same settings for a fixed-width file. */
    public Input with(List<Column> columns) {
        return new Input(
                Format.FIXED_WIDTH,
                columns,
                units,
                encoding,
                null,
                null,
                List.of(),
                skipFirst,
                skipLast,
                null,
                null,
                trailer,
                null);
    }

    /** Spelt in a feed file in lower case, with a hyphen. */
    public enum Format {
        CSV,
        JSON,
        JSONL,
        FIXED_WIDTH,
        XML,
        XLSX,
        /** Whatever is saved under that name: an Excel 97 workbook, SpreadsheetML 2003, an HTML table or delimited text. */
        XLS,
        PARQUET
    }

    /** How delimited text writes a quote inside a quoted cell. */
    public enum Quote {
        DOUBLE,
        BACKSLASH,
        /** No cell is quoted, and a quote is an ordinary character. */
        NONE
    }

    /** What fixed-width positions count. */
    public enum Units {
        CHARACTERS,
        BYTES
    }

    /**
     * A fixed-width column. Columns come in order and do not overlap.
     *
     * @param start 1-based
     * @param width null for the rest of the line, in the last column only
     */
    public record Column(String name, int start, @Nullable Integer width) {}
}
