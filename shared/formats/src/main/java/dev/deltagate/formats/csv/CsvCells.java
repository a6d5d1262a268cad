package dev.deltagate.formats.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.RecordType;
import dev.deltagate.core.base.Limits;

/** Takes cells straight from FastCSV's buffer. The parser yields this same object after each row. */
abstract class CsvCells extends CsvCallbackHandler<CsvCells> {
    private long line = 1;

    static CsvReaderBuilder parser(char delimiter) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(Limits.RECORD_BYTES + (1 << 16));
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
