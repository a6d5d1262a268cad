package dev.deltagate.cli.table;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The kinds of table that a file's extension can ask for. Both are UTF-8, and quote as RFC 4180 does. */
enum TableFormat {
    CSV(','),
    TSV('\t');

    private final char separator;

    TableFormat(char separator) {
        this.separator = separator;
    }

    static Optional<TableFormat> of(Path file) {
        String name = file.toString().toUpperCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> name.endsWith("." + format.name()))
                .findFirst();
    }

    /** Flush it when done. Closing it would close the stream. */
    CsvWriter writer(OutputStream out, int columns) {
        // A lone empty cell would otherwise be an empty line, which readers skip.
        QuoteStrategy quotes = columns == 1 ? QuoteStrategies.EMPTY : QuoteStrategies.REQUIRED;
        return CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(quotes)
                .build(out);
    }

    /** From the header on. It leaves the channel open, since closing that would drop the file's lock. */
    Iterator<List<String>> rows(FileChannel file) throws IOException {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .ofCsvRecord(Channels.newInputStream(file.position(0)))
                .stream()
                .map(CsvRecord::getFields)
                .iterator();
    }

    /** Where the last whole row ends. A line end inside quotes ends none, which only reading from the start can tell. */
    long endOfRows(FileChannel file) throws IOException {
        long end = 0;
        long position = 0;
        boolean quoted = false;
        // A quote counts at the start of a cell, or as the second of a pair. Anywhere else it is a character.
        boolean mayOpen = true;
        var buffer = ByteBuffer.allocate(1 << 16);
        while (file.read(buffer.clear(), position) > 0) {
            for (buffer.flip(); buffer.hasRemaining(); ) {
                byte next = buffer.get();
                position++;
                if (next == '"' && (quoted || mayOpen)) {
                    quoted = !quoted;
                    mayOpen = true;
                } else if (!quoted) {
                    mayOpen = next == separator || next == '\n';
                    end = next == '\n' ? position : end;
                }
            }
        }
        return end;
    }
}
