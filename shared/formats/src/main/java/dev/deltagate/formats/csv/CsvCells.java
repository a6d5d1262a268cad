package dev.deltagate.formats.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.RecordType;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input;
import java.io.Reader;
import java.io.StringReader;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Takes cells straight from FastCSV's buffer. The parser yields this same object after each row. */
abstract class CsvCells extends CsvCallbackHandler<CsvCells> {
    private long line = 1;

    /** The parser needs a quote character. No cell starts with the second half of a surrogate pair. */
    private static final char NO_QUOTE = Character.MIN_LOW_SURROGATE;

    /** ASCII's unit separator. */
    private static final String STAND_IN = "\u001f";

    private final Input.@Nullable Quote quote;

    CsvCells(Input.@Nullable Quote quote) {
        this.quote = quote;
    }

    final CsvReaderBuilder parser(String delimiter) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote == Input.Quote.NONE ? NO_QUOTE : '"')
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(Limits.RECORD_BYTES + (1 << 16));
    }

    /** Parses lines that need follow no rules, such as titles and trailers. */
    final Iterator<CsvCells> leniently(String delimiter, String text) {
        // FastCSV allows text after a quote only with a delimiter of one character.
        boolean single = delimiter.length() == 1;
        String separator = single ? delimiter : STAND_IN;
        String lines = (single ? text : text.replace(delimiter, STAND_IN)) + "\n";
        return parser(separator)
                .maxBufferSize(lines.length() + (1 << 16))
                .allowExtraCharsAfterClosingQuote(true)
                .build(this, prepared(new StringReader(lines)))
                .iterator();
    }

    /** The text as the parser must be given it. */
    final Reader prepared(Reader text) {
        return quote == Input.Quote.BACKSLASH ? new BackslashEscapes(text) : text;
    }

    /** Takes the next cell of the row. */
    abstract void cell(char[] chars, int offset, int length, boolean quoted);

    @Override
    protected final void addField(char[] chars, int offset, int length, boolean quoted) {
        int size = Math.max(length, 0);
        cell(
                chars,
                offset,
                quote == Input.Quote.BACKSLASH ? BackslashEscapes.resolve(chars, offset, size) : size,
                quoted);
    }

    /** The line on which the current row starts. */
    final long line() {
        return line;
    }

    @Override
    protected final void beginRecord(long startingLine) {
        line = startingLine;
    }

    @Override
    protected final CsvCells buildRecord() {
        return this;
    }

    @Override
    protected final RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected final int getFieldCount() {
        return 0;
    }

    @Override
    protected final void setComment(char[] chars, int offset, int length) {
        // Comments are off: a key may start with #.
    }

    @Override
    protected final void setEmpty() {
        // An empty line is a row without cells.
    }
}
