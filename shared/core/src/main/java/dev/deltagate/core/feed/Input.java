package dev.deltagate.core.feed;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed's {@code input} settings. Null, or an empty list, means not set.
 *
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
        @Nullable Character delimiter,
        List<String> header,
        int skipFirst,
        int skipLast,
        @Nullable String sheet,
        @Nullable String records,
        @Nullable String trailer,
        @Nullable String total) {

    public static final Input DEFAULT =
            new Input(null, List.of(), Units.CHARACTERS, null, null, List.of(), 0, 0, null, null, null, null);

    /** How many lines at the end are no records. A trailer is one of those that {@code skip-last} counts. */
    public int lastLines() {
        return Math.max(skipLast, trailer == null ? 0 : 1);
    }

    /** The same settings with another format and encoding. */
    public Input as(@Nullable Format format, @Nullable Charset encoding) {
        return new Input(
                format, columns, units, encoding, delimiter, header, skipFirst, skipLast, sheet, records, trailer,
                total);
    }

    /** The same settings with the records in another place. */
    public Input at(int skipFirst, int skipLast, @Nullable String sheet, @Nullable String records) {
        return new Input(
                format, columns, units, encoding, delimiter, header, skipFirst, skipLast, sheet, records, trailer,
                total);
    }

    /** The same settings for a fixed-width file. */
    public Input with(List<Column> columns) {
        return new Input(
                Format.FIXED_WIDTH,
                columns,
                units,
                encoding,
                null,
                header,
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
        PARQUET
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
