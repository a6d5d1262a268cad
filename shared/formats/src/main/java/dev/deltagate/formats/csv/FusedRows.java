package dev.deltagate.formats.csv;

import dev.deltagate.formats.io.Chars;
import dev.deltagate.formats.table.CellKind;
import dev.deltagate.formats.table.ColumnKinds;
import dev.deltagate.formats.table.Header;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches quoted cells for rows that a stray quote has swallowed. In an export that never quotes, a cell that starts
 * with a quote would otherwise run on to the next inch mark, and the rows between would count as deleted.
 */
final class FusedRows {
    private final String delimiter;
    private final Pattern splitter;
    private final int rowSize;
    private final Header header;
    private @Nullable ColumnKinds sampled;

    /** The size that the current row has if its suspect cell ends in a whole row, or 0. */
    private int fusedSize;

    private boolean quotesDelimiter;

    /** Set once a whole row has quoted a delimiter within one line, which only an export that quotes would do. */
    private boolean trusted;

    FusedRows(String delimiter, Header header) {
        this.delimiter = delimiter;
        splitter = Pattern.compile(delimiter, Pattern.LITERAL);
        rowSize = Math.max(header.usualSize(), header.row().width());
        this.header = header;
    }

    void quotedCell(int position, char[] chars, int offset, int length) {
        if (trusted) {
            return;
        }
        boolean mayHoldDelimiter = false;
        for (int i = offset; i < offset + length; i++) {
            if (Chars.isLineEnd(chars[i])) {
                inspect(position, new String(chars, offset, length));
                return;
            }
            mayHoldDelimiter |= chars[i] == delimiter.charAt(0);
        }
        quotesDelimiter |= mayHoldDelimiter && new String(chars, offset, length).contains(delimiter);
    }

    /** Ends a row of this many cells. */
    boolean found(int size) {
        trusted |= quotesDelimiter && size == rowSize;
        boolean fused = !trusted && fusedSize > 0 && size == fusedSize;
        quotesDelimiter = false;
        fusedSize = 0;
        return fused;
    }

    private void inspect(int position, String cell) {
        List<String> lines = cell.lines().toList();
        if (lines.size() < 2 || position + size(lines.get(0)) != rowSize || isProse(cell)) {
            return;
        }
        List<String> between = lines.subList(1, lines.size() - 1).stream()
                .filter(line -> !line.isBlank())
                .toList();
        boolean whole = between.stream().filter(line -> size(line) == rowSize).count() * 2 >= between.size();
        if (whole && lines.stream().skip(1).anyMatch(line -> startsLikeARecord(line, position))) {
            fusedSize = position + 1 + rowSize - size(lines.get(lines.size() - 1));
        }
    }

    /** An address or a remark has a space after each of its commas. */
    private boolean isProse(String cell) {
        return ",;".contains(delimiter)
                && cell.contains(delimiter)
                && splitter.splitAsStream(cell)
                        .skip(1)
                        .allMatch(rest -> !rest.isEmpty() && Chars.isPad(rest.charAt(0)));
    }

    private boolean startsLikeARecord(String line, int position) {
        ColumnKinds kinds = sampled == null ? header.kinds() : sampled;
        sampled = kinds;
        CellKind kind = CellKind.of(splitter.split(line, 2)[0].strip());
        // A suspect first cell is itself in the sample, which then says little about that column.
        return rowSize == 1 ? kind == CellKind.CODE : position == 0 || !kinds.hasRows() || kinds.has(0, kind);
    }

    private int size(String line) {
        return (int) splitter.matcher(line).results().count() + 1;
    }
}
