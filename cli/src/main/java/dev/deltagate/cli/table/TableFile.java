package dev.deltagate.cli.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.deltagate.cli.io.SharedFile;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.FileErrors;
import dev.deltagate.core.record.Columns;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** One CSV or TSV file that rows are added to. A row maps column names to cells. For one thread. */
final class TableFile {
    static final String OP = "_op";

    private final Path file;
    private final Content content;
    private final TableFormat format;

    /** The columns that every row fills, so that a file which lacks one of them is another table. */
    private final List<String> identifying;

    private final Consumer<String> notices;

    /** As last seen in the file, and empty while that has none. */
    private Columns header = Columns.NONE;

    private boolean begunHere;

    /** The file as this run left it, which spares reading all of it before each batch. */
    private List<Object> knownWhole = List.of();

    /** What the rows are. */
    enum Content {
        CHANGES,
        RECORDS,
        KEYS
    }

    /** The file's extension must be that of a {@link TableFormat}. */
    TableFile(Path file, Content content, List<String> key, Consumer<String> notices) {
        this.file = file;
        this.content = content;
        this.format = TableFormat.of(file).orElseThrow();
        this.identifying = content == Content.CHANGES
                ? Stream.concat(Stream.of(OP), key.stream()).toList()
                : key;
        this.notices = notices;
    }

    /** Creates the file, or checks and mends it, before anything is sent. */
    void open() {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw DeltagateException.setup(file + " is not a regular file, which a table must be; choose another");
        }
        write(Columns.NONE, out -> {});
    }

    /**
     * Returns once the rows are on disk.
     *
     * @param columns all that the rows fill
     * @param exact whether they are all that the header may have
     */
    void append(Columns columns, boolean exact, List<Map<String, String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        open();
        // A header of keys alone is that of a file which began with deletes.
        boolean mayGrow = begunHere || (content == Content.CHANGES && header.size() == identifying.size());
        if (header.size() > 0 && mayGrow && !has(header, columns.names())) {
            widen(columns);
        }
        write(columns, out -> {
            boolean first = header.size() == 0;
            header = first ? columns : header;
            if (!has(header, columns.names()) || (exact && header.size() > columns.size())) {
                throw anotherHeader(columns.names());
            }
            begunHere |= first;
            CsvWriter csv = format.writer(out, header.size());
            if (first) {
                csv.writeRecord(header.names());
            }
            rows.forEach(row -> csv.writeRecord(cells(row, header)));
            csv.flush();
        });
    }

    /** Takes out the rows whose identifying cells are those of one of these. */
    void remove(List<Map<String, String>> rows) {
        open();
        if (rows.isEmpty() || header.size() == 0) {
            return;
        }
        var key = new Columns(identifying);
        Set<List<String>> unwanted = rows.stream().map(row -> cells(row, key)).collect(Collectors.toSet());
        Predicate<Map<String, String>> keep = row -> !unwanted.contains(cells(row, key));
        var found = new AtomicBoolean();
        io(() -> {
            try (FileChannel reader = FileChannel.open(file)) {
                forEachRow(reader, row -> found.compareAndSet(false, !keep.test(row)));
            }
        });
        if (found.get()) {
            rewrite(header, keep);
        }
    }

    private void widen(Columns columns) {
        List<String> base = header.size() == identifying.size() ? List.of() : header.names();
        var known = new Columns(base);
        rewrite(
                new Columns(Stream.concat(
                                base.stream(), columns.names().stream().filter(name -> known.indexOf(name) < 0))
                        .toList()),
                row -> true);
        begunHere = true;
    }

    private void rewrite(Columns columns, Predicate<Map<String, String>> keep) {
        io(() -> SharedFile.rewrite(file, (old, out) -> {
            Columns seen = header;
            mend(old, old, Columns.NONE);
            if (!header.equals(seen)) {
                throw new IOException("another run changed its header meanwhile; run again");
            }
            CsvWriter csv = format.writer(out, columns.size());
            csv.writeRecord(columns.names());
            forEachRow(old, row -> {
                if (keep.test(row)) {
                    csv.writeRecord(cells(row, columns));
                }
            });
            csv.flush();
        }));
    }

    private void forEachRow(FileChannel reader, Consumer<Map<String, String>> visitor) throws IOException {
        Iterator<List<String>> rows = format.rows(reader);
        List<String> names = rows.hasNext() ? rows.next() : List.of();
        rows.forEachRemaining(cells -> {
            var row = new HashMap<String, String>();
            IntStream.range(0, Math.min(names.size(), cells.size()))
                    .forEach(column -> row.put(names.get(column), cells.get(column)));
            visitor.accept(row);
        });
    }

    private void write(Columns columns, IOConsumer<OutputStream> rows) {
        io(() -> SharedFile.append(file, (reader, appender) -> mend(reader, appender, columns), out -> {
            rows.accept(out);
            knownWhole = header.size() == 0 ? List.of() : stamp();
        }));
    }

    /**
     * Reads the header, and drops the unfinished row that a crash leaves. Its fingerprint was not stored, so it is sent again.
     *
     * @param next the header that is about to be written, if any
     */
    private void mend(FileChannel reader, FileChannel writer, Columns next) throws IOException {
        if (knownWhole.equals(stamp())) {
            return;
        }
        long end = format.endOfRows(reader);
        header = end == 0 ? Columns.NONE : headerOf(reader);
        if (end == reader.size() || (end == 0 && next.size() == 0)) {
            return;
        }
        if (end == 0 && !startsLike(next, reader)) {
            throw anotherHeader(next.names());
        }
        if (end > 0 && lastRowMayBeWhole(reader)) {
            throw DeltagateException.input(file + " has no line end after its last row, which an editor may have saved"
                    + " so or a crash cut short; add the line end if the row is whole, or else remove the row");
        }
        writer.truncate(end);
        notices.accept(file + " ended in an unfinished row, as a crash leaves one; that row was dropped");
    }

    private boolean lastRowMayBeWhole(FileChannel reader) throws IOException {
        List<String> last = List.of();
        for (Iterator<List<String>> rows = format.rows(reader); rows.hasNext(); ) {
            last = rows.next();
        }
        return last.size() >= header.size() && !last.get(last.size() - 1).endsWith("\0");
    }

    private Columns headerOf(FileChannel reader) throws IOException {
        Iterator<List<String>> rows = format.rows(reader);
        List<String> names = rows.hasNext() ? rows.next() : List.of();
        boolean distinct = names.stream().map(Columns::fold).distinct().count() == names.size();
        boolean fits = switch (content) {
            case CHANGES -> true;
            case RECORDS -> !names.contains(OP);
            case KEYS -> names.size() == identifying.size();
        };
        if (names.isEmpty() || !distinct || !fits || !has(new Columns(names), identifying)) {
            throw anotherHeader(identifying);
        }
        return new Columns(names);
    }

    /** Whether the file holds only the beginning of this header. A power cut can leave zeros after that. */
    private boolean startsLike(Columns columns, FileChannel reader) throws IOException {
        var line = new ByteArrayOutputStream();
        format.writer(line, columns.size()).writeRecord(columns.names()).flush();
        byte[] start = Channels.newInputStream(reader.position(0)).readNBytes(line.size());
        int differs = Arrays.mismatch(start, line.toByteArray());
        return differs == start.length || (differs >= 0 && start[differs] == 0);
    }

    private List<Object> stamp() throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        return List.of(now.fileKey(), now.size(), now.lastModifiedTime());
    }

    private DeltagateException anotherHeader(List<String> wanted) {
        return DeltagateException.input(file + " has another header, and these changes have "
                + String.join(", ", wanted) + "; move that file away once it is imported, or choose another");
    }

    private static boolean has(Columns columns, List<String> names) {
        return names.stream().allMatch(name -> columns.indexOf(name) >= 0);
    }

    private static List<String> cells(Map<String, String> row, Columns columns) {
        var cells = new ArrayList<>(Collections.nCopies(columns.size(), ""));
        row.forEach((name, cell) -> {
            int column = columns.indexOf(name);
            if (column >= 0) {
                cells.set(column, cell);
            }
        });
        return cells;
    }

    private void io(IORunnable work) {
        try {
            work.run();
        } catch (IOException e) {
            throw FileErrors.of("cannot write to " + file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.of("cannot write to " + file, requireNonNull(e.getCause()));
        }
    }
}
